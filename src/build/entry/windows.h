/* A stand-in for the pauses and colours of a Windows console, which do nothing here. */
#pragma once
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE;
typedef unsigned long DWORD;
typedef unsigned short WORD;
#define STD_OUTPUT_HANDLE 0
#define CP_UTF8 65001
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define Sleep(milliseconds) ((void)(milliseconds))
#define GetStdHandle(stream) ((HANDLE)0)
#define SetConsoleTextAttribute(console, colour) ((void)(console), (void)(colour))
#define SetConsoleOutputCP(page) ((void)(page))
#define SetConsoleCP(page) ((void)(page))
