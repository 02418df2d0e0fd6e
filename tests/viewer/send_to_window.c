/* send_to_window WINDOW close
 * send_to_window WINDOW drop X Y URI_LIST
 * Does to an X window what a window manager or a file manager would, which xdotool cannot. A drop
 * follows the XDND protocol, at a place on the screen. */
#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

enum {
    XDND_VERSION = 5
};

static Atom atom(Display *display, const char *name) {
    return XInternAtom(display, name, False);
}

static void send_message(Display *display, Window window, const char *type, const long values[5]) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = window,
                                .message_type = atom(display, type),
                                .format = 32}};
    memcpy(event.xclient.data.l, values, sizeof event.xclient.data.l);
    XSendEvent(display, window, False, NoEventMask, &event);
}

static void hand_over(Display *display, const XSelectionRequestEvent *request, const char *uris) {
    XChangeProperty(display, request->requestor, request->property, request->target, 8,
                    PropModeReplace, (const unsigned char *)uris, (int)strlen(uris));
    XEvent event = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property,
                                   .time = request->time}};
    XSendEvent(display, request->requestor, False, NoEventMask, &event);
}

static void drop(Display *display, Window target, long x, long y, const char *uris) {
    const long source =
        (long)XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom(display, "XdndSelection"), (Window)source, CurrentTime);
    send_message(display, target, "XdndEnter",
                 (long[5]){source, XDND_VERSION << 24, (long)atom(display, "text/uri-list")});
    send_message(
        display, target, "XdndPosition",
        (long[5]){source, 0, x << 16 | y, CurrentTime, (long)atom(display, "XdndActionCopy")});
    send_message(display, target, "XdndDrop", (long[5]){source, 0, CurrentTime});
    XEvent event;
    do {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest)
            hand_over(display, &event.xselectionrequest, uris);
    } while (event.type != ClientMessage ||
             event.xclient.message_type != atom(display, "XdndFinished"));
}

int main(int count, char **words) {
    Display *display = count == 3 || count == 6 ? XOpenDisplay(NULL) : NULL;
    if (!display)
        return EXIT_FAILURE;
    const Window window = strtoul(words[1], NULL, 10);
    if (count == 3)
        send_message(display, window, "WM_PROTOCOLS",
                     (long[5]){(long)atom(display, "WM_DELETE_WINDOW"), CurrentTime});
    else
        drop(display, window, strtol(words[3], NULL, 10), strtol(words[4], NULL, 10), words[5]);
    XCloseDisplay(display);
    return EXIT_SUCCESS;
}
