#include "forms/gles_decoder.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

static const char *const shader_texts[] = {
    "#version 300 es\n"
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); "
    "}",
    "#version 300 es\n"
    "uniform highp sampler2D blocks;\n"
    "out highp vec4 texel;\n"
    "void main() { texel = texelFetch(blocks, ivec2(gl_FragCoord.xy), 0); }",
};

static void use_program(void) {
    const GLuint program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &shader_texts[stage], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
}

static void draw_texels(const ktx_level *level, const brume_image *decoded) {
    const GLsizei width = (GLsizei)level->width, height = (GLsizei)level->height;
    const GLenum format = level->format == 155   ? GL_COMPRESSED_RG11_EAC
                          : level->format >= 151 ? GL_COMPRESSED_RGBA8_ETC2_EAC
                                                 : GL_COMPRESSED_RGB8_ETC2;
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, (GLsizei)level->blocks.count,
                           level->blocks.items);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    GLuint target, frame;
    glGenRenderbuffers(1, &target);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glViewport(0, 0, width, height);
    glDisable(GL_DITHER);
    use_program();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, decoded->rgba);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

void decode_with_gles(const ktx_level *level, const brume_image *decoded) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    assert_true(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_ES_API));
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                          (const EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    draw_texels(level, decoded);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
}
