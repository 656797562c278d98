package dev.mecs.runtime;

/**
 * Letters and their case, for A to Z alone. The methods of {@link Character} and {@link String} follow Unicode's
 * tables, which grow with each JDK, so the simulation may not use them. Here every other character is no letter, and is
 * left as it is.
 */
public final class Ascii {
    private static final int CASE_BIT = 'a' - 'A';

    private Ascii() {}

    /** Whether the character is from A to Z. */
    public static boolean isUpperCase(int character) {
        return character >= 'A' && character <= 'Z';
    }

    /** Whether the character is from a to z. */
    public static boolean isLowerCase(int character) {
        return character >= 'a' && character <= 'z';
    }

    /** Whether the character is from A to Z, in either case. */
    public static boolean isLetter(int character) {
        return isUpperCase(character) || isLowerCase(character);
    }

    /** Whether the character is from 0 to 9. */
    public static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    /** Whether {@link #isLetter} or {@link #isDigit} holds. */
    public static boolean isLetterOrDigit(int character) {
        return isLetter(character) || isDigit(character);
    }

    /** The character, with a to z changed to A to Z. */
    public static char toUpperCase(char character) {
        return isLowerCase(character) ? (char) (character - CASE_BIT) : character;
    }

    /** The text, with a to z changed to A to Z. */
    public static String toUpperCase(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            characters[i] = toUpperCase(characters[i]);
        }
        return new String(characters);
    }

    /** The character, with A to Z changed to a to z. */
    public static char toLowerCase(char character) {
        return isUpperCase(character) ? (char) (character + CASE_BIT) : character;
    }

    /** The text, with A to Z changed to a to z. */
    public static String toLowerCase(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            characters[i] = toLowerCase(characters[i]);
        }
        return new String(characters);
    }

    /** Whether two texts differ at most in the case of A to Z. */
    public static boolean equalsIgnoreCase(String first, String second) {
        return toLowerCase(first).equals(toLowerCase(second));
    }
}
