/* Preloaded, this is a /dev/gpiochip0 for the real lgpio. It prints each level that is set. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    if (strcmp(path, "/dev/gpiochip0") == 0) path = "/dev/null";
    return syscall(SYS_openat, AT_FDCWD, path, flags, va_arg(rest, int));
}

int ioctl(int fd, unsigned long request, void *argument) {
    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        *(struct gpiochip_info *)argument = (struct gpiochip_info){"gpiochip0", "pinctrl-fake", 54};
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        ((struct gpio_v2_line_request *)argument)->fd = dup(fd);
        return 0;
    case GPIO_V2_LINE_SET_VALUES_IOCTL:
        return write(1, ((struct gpio_v2_line_values *)argument)->bits & 1 ? "1" : "0", 1) - 1;
    default:
        return _IOC_TYPE(request) == 0xB4 ? 0 : syscall(SYS_ioctl, fd, request, argument);
    }
}
