/* A stand-in for the console functions of Windows. A program may define any of them again. */
#pragma once
#include <stdio.h>
#define MAZEJUDGE_STAND_IN extern __inline__ __attribute__((gnu_inline, always_inline))

/* On Windows the Enter key gives a carriage return. */
MAZEJUDGE_STAND_IN int _getch(void) { int key = getchar(); return key == '\n' ? '\r' : key; }
MAZEJUDGE_STAND_IN int getch(void) { return _getch(); }
MAZEJUDGE_STAND_IN int _getche(void) { return _getch(); }
MAZEJUDGE_STAND_IN int getche(void) { return _getch(); }
MAZEJUDGE_STAND_IN int _kbhit(void) { return 1; }
MAZEJUDGE_STAND_IN int kbhit(void) { return 1; }
MAZEJUDGE_STAND_IN void clrscr(void) {}
