#include "settings.h"

size_t array_length;
