#include <stdio.h>
#include <ttywire/ttywire.h>

int main(void) { return puts(ttywire_version()) < 0; }
