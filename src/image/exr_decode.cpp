/* OpenEXR through its C++ library, since the C one of version 3.1 cannot read DWA compression. */
extern "C" {
#include "base/jobs.h"
#include "image/decoders.h"
}

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <vector>

namespace {

/* The tallest chunk of any compression, so that no two bands decompress the same one. */
constexpr int band_rows = 256;

class memory_stream : public Imf::IStream {
  public:
    explicit memory_stream(brume_bytes contents) : Imf::IStream(""), bytes(contents) {}

    bool read(char *destination, int count) override {
        if (offset > bytes.size || static_cast<size_t>(count) > bytes.size - offset)
            throw std::out_of_range("it ends too soon");
        std::copy_n(static_cast<const char *>(bytes.data) + offset, count, destination);
        offset += count;
        return offset < bytes.size;
    }
    uint64_t tellg() override {
        return offset;
    }
    void seekg(uint64_t position) override {
        offset = position;
    }

  private:
    brume_bytes bytes;
    uint64_t offset = 0;
};

struct read_job {
    brume_bytes bytes;
    Imath::Box2i data, display;
    std::vector<std::string> channels; /* red, green and blue; one for grey; none for chroma */
    brume_float_image *image;
    std::vector<std::string> failures; /* by band */
};

int64_t side(const Imath::Box2i &box, int axis) {
    return int64_t{box.max[axis]} - box.min[axis] + 1;
}

/* Opening a file allocates by the size that it declares, so the header is read alone first. */
Imf::Header read_header(brume_bytes bytes) {
    memory_stream stream(bytes);
    std::array<int, 2> magic_and_version{};
    stream.read(reinterpret_cast<char *>(magic_and_version.data()), sizeof magic_and_version);
    Imf::Header header;
    header.readFrom(stream, magic_and_version[1]);
    return header;
}

/* Plain RGB, else luminance, else a layer with RGB, of which Blender calls the picture "Combined".
 */
bool choose_channels(const Imf::ChannelList &list, std::vector<std::string> &names) {
    std::set<std::string> layers;
    list.layers(layers);
    std::vector<std::string> prefixes;
    for (const std::string &layer : layers) {
        const bool is_combined = layer.find("Combined") != std::string::npos;
        prefixes.insert(is_combined ? prefixes.begin() : prefixes.end(), layer + ".");
    }
    const auto has = [&](const std::string &name) { return list.findChannel(name) != nullptr; };
    if (has("Y") && !has("R")) {
        if (!has("RY"))
            names = {"Y"};
        return true;
    }
    prefixes.insert(prefixes.begin(), "");
    for (const std::string &prefix : prefixes) {
        names = {prefix + "R", prefix + "G", prefix + "B"};
        if (std::all_of(names.begin(), names.end(), has))
            return true;
    }
    return false;
}

void read_channels(const read_job &job, const Imath::Box2i &band, std::vector<Imath::V3f> &pixels) {
    memory_stream stream(job.bytes);
    Imf::InputFile file(stream, 0);
    Imf::FrameBuffer buffer;
    for (size_t index = 0; index < job.channels.size(); index++)
        buffer.insert(job.channels[index],
                      Imf::Slice::Make(Imf::FLOAT, &pixels[0][index], band, sizeof pixels[0]));
    file.setFrameBuffer(buffer);
    file.readPixels(band.min.y, band.max.y);
    if (job.channels.size() == 1)
        for (Imath::V3f &pixel : pixels)
            pixel = Imath::V3f(pixel.x);
}

void read_chroma(const read_job &job, const Imath::Box2i &band, std::vector<Imath::V3f> &pixels) {
    memory_stream stream(job.bytes);
    Imf::RgbaInputFile file(stream, 0);
    std::vector<Imf::Rgba> halves(pixels.size());
    file.setFrameBuffer(Imf::ComputeBasePointer(halves.data(), band), 1, side(band, 0));
    file.readPixels(band.min.y, band.max.y);
    std::transform(halves.begin(), halves.end(), pixels.begin(),
                   [](const Imf::Rgba &pixel) { return Imath::V3f(pixel.r, pixel.g, pixel.b); });
}

/* The picture is the display window. It is black where the data window does not reach. */
void place_band(const read_job &job, const Imath::Box2i &band, const Imath::V3f *pixels) {
    const int64_t left = std::max(band.min.x, job.display.min.x);
    const int64_t count = std::min(band.max.x, job.display.max.x) - left + 1;
    const int64_t bottom = std::min(band.max.y, job.display.max.y);
    for (int64_t y = std::max(band.min.y, job.display.min.y); y <= bottom && count > 0; y++) {
        const int64_t to = (y - job.display.min.y) * job.image->width + left - job.display.min.x;
        const int64_t from = (y - band.min.y) * side(band, 0) + left - band.min.x;
        std::memcpy(&job.image->rgb[3 * to], pixels[from].getValue(), count * sizeof *pixels);
    }
}

void read_band(void *user, size_t index) {
    read_job &job = *static_cast<read_job *>(user);
    Imath::Box2i band = job.data;
    band.min.y += static_cast<int>(index) * band_rows;
    band.max.y = band.min.y + std::min(band_rows - 1, job.data.max.y - band.min.y);
    try {
        std::vector<Imath::V3f> pixels(side(band, 0) * side(band, 1));
        (job.channels.empty() ? read_chroma : read_channels)(job, band, pixels);
        place_band(job, band, pixels.data());
    } catch (const std::exception &failure) {
        job.failures[index] = failure.what();
    }
}

bool read_picture(brume_bytes bytes, brume_float_image *image, brume_error *error) {
    const Imf::Header header = read_header(bytes);
    read_job job{bytes, header.dataWindow(), header.displayWindow(), {}, image, {}};
    if (!choose_channels(header.channels(), job.channels))
        return brume_fail(error, BRUME_ERROR_UNSUPPORTED,
                          "the EXR has neither R, G and B channels nor a Y channel");
    if (!brume_image_check_size(side(job.data, 0), side(job.data, 1), error) ||
        !brume_float_image_allocate(image, side(job.display, 0), side(job.display, 1), error))
        return false;
    job.failures.resize(brume_divide_up(side(job.data, 1), band_rows));
    brume_parallel_for(job.failures.size(), read_band, &job);
    for (const std::string &failure : job.failures)
        if (!failure.empty())
            throw std::runtime_error(failure);
    return true;
}

} // namespace

bool brume_exr_decode(brume_bytes bytes, brume_float_image *image, brume_error *error) {
    try {
        return read_picture(bytes, image, error);
    } catch (const std::exception &failure) {
        /* The library starts with the name of the file, which is empty here. */
        const char *after_name = std::strstr(failure.what(), "\"\". ");
        return brume_fail(error, BRUME_ERROR_CORRUPT, "the EXR is truncated or damaged: %s",
                          after_name ? after_name + 4 : failure.what());
    }
}
