#include "settings.h"

Sizes sizes;
