/* Compiled anew into each GPU program: the path from its folder to its twin. */
const char twin_path[] = TWIN;
