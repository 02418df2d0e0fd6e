/* The program's own Vulkan device, which it shares with Brume. */
#pragma once

#include <brume/vulkan.h>

#include <GLFW/glfw3.h>

typedef struct vulkan_host {
    VkInstance instance;
    VkSurfaceKHR surface;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family;
} vulkan_host;

/* Opens a device that can draw to the window, and has the context use it. */
vulkan_host host_open(GLFWwindow *window, brume_context *context);
/* Destroy the context first. */
void host_close(const vulkan_host *host);
