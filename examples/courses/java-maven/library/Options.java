package org.example.options;

import java.util.List;

public class Options {
    /** The word that follows the flag. */
    public static String valueOf(String flag, String[] arguments) {
        return arguments[List.of(arguments).indexOf(flag) + 1];
    }
}
