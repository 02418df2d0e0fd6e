#include "store/channel.h"

#include <errno.h>
#include <poll.h>
#include <stddef.h>
#include <string.h>
#include <sys/socket.h>

typedef union descriptor_space {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
} descriptor_space;

bool brume_channel_send(int channel, brume_message_header header, const char *text, int file) {
    const size_t length = strnlen(text, BRUME_MESSAGE_TEXT_BYTES - 1);
    struct iovec parts[] = {{&header, sizeof header}, {(void *)text, length}};
    struct msghdr packet = {.msg_iov = parts, .msg_iovlen = 2};
    descriptor_space space = {.bytes = {0}};
    if (file >= 0) {
        space.header.cmsg_len = CMSG_LEN(sizeof file);
        space.header.cmsg_level = SOL_SOCKET;
        space.header.cmsg_type = SCM_RIGHTS;
        memcpy(space.bytes + CMSG_LEN(0), &file, sizeof file);
        packet.msg_control = &space;
        packet.msg_controllen = sizeof space;
    }
    ssize_t sent;
    do
        sent = sendmsg(channel, &packet, MSG_NOSIGNAL);
    while (sent < 0 && errno == EINTR);
    return sent > 0;
}

bool brume_channel_receive(int channel, brume_message *message, int *file) {
    struct iovec part = {message, sizeof *message - 1};
    descriptor_space space = {.bytes = {0}};
    struct msghdr packet = {.msg_iov = &part, .msg_iovlen = 1};
    if (file) {
        packet.msg_control = &space;
        packet.msg_controllen = sizeof space;
        *file = -1;
    }
    ssize_t size;
    do
        size = recvmsg(channel, &packet, MSG_CMSG_CLOEXEC);
    while (size < 0 && errno == EINTR);
    if (size < (ssize_t)sizeof message->header)
        return false;
    message->text[(size_t)size - offsetof(brume_message, text)] = '\0';
    if (file && packet.msg_controllen > 0)
        memcpy(file, space.bytes + CMSG_LEN(0), sizeof *file);
    return true;
}

bool brume_channel_is_closed(int channel) {
    struct pollfd watch = {.fd = channel};
    return poll(&watch, 1, 0) > 0;
}
