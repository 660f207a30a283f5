package dev.tsubu.internal.schema;

import java.util.HexFormat;

/** The words of one line of descriptor text, read from left to right, and the way to write them. */
public final class LineTokens {
    private final String line;
    private final int lineNumber;
    private int position;

    public LineTokens(String line, int lineNumber) {
        this.line = line;
        this.lineNumber = lineNumber;
    }

    /** Writes a name bare where that is unambiguous, and quoted otherwise. */
    public static String name(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (!isBare(name.charAt(i))) {
                return quoted(name);
            }
        }
        return name.isEmpty() ? quoted(name) : name;
    }

    public static String key(StoredKey key) {
        return key instanceof StoredKey.Id id ? "#" + id.id() : name(((StoredKey.Name) key).name());
    }

    public static String quoted(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                out.append('\\').append(c);
            } else if (isPrintable(c)) {
                out.append(c);
            } else {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            }
        }
        return out.append('"').toString();
    }

    private static boolean isBare(char c) {
        return (c < 0x80 && Character.isLetterOrDigit(c)) || c == '_' || c == '-' || c == '.' || c == '$';
    }

    // Fixed ranges, because Character's tables change with the JDK and the text must not.
    private static boolean isPrintable(char c) {
        return (c >= ' ' && c <= '~') || (c >= 0xc0 && c < 0x2000) || (c > 0x3000 && c < 0xd800);
    }

    /** Consumes the next word if it is {@code keyword}. */
    public boolean take(String keyword) {
        skipBlanks();
        int end = position + keyword.length();
        if (!line.startsWith(keyword, position) || (end < line.length() && isBare(line.charAt(end)))) {
            return false;
        }
        position = end;
        return true;
    }

    /** Returns whether these keywords come next, and consumes nothing. */
    public boolean startsWith(String... keywords) {
        int start = position;
        boolean found = true;
        for (String keyword : keywords) {
            found = found && take(keyword);
        }
        position = start;
        return found;
    }

    /** Consumes the next character if it is {@code mark}. */
    boolean take(char mark) {
        skipBlanks();
        if (position == line.length() || line.charAt(position) != mark) {
            return false;
        }
        position++;
        return true;
    }

    void expect(char mark) {
        if (!take(mark)) {
            throw expected("'" + mark + "'");
        }
    }

    /** Reads a bare or a quoted word; {@code what} describes it in the error if there is none. */
    public String next(String what) {
        if (take('"')) {
            return restOfQuoted();
        }
        int start = position;
        while (position < line.length() && isBare(line.charAt(position))) {
            position++;
        }
        if (position == start) {
            throw expected(what);
        }
        return line.substring(start, position);
    }

    StoredKey nextKey() {
        return take('#') ? restOfId() : new StoredKey.Name(next("an id or a name"));
    }

    /** Reads what follows a {@code #}. */
    StoredKey restOfId() {
        String digits = next("an id");
        try {
            return new StoredKey.Id(Long.parseLong(digits));
        } catch (NumberFormatException e) {
            throw mistake("'" + digits + "' is not an id");
        }
    }

    boolean atEnd() {
        skipBlanks();
        return position == line.length();
    }

    public void expectEnd() {
        if (!atEnd()) {
            throw expected("the end of the line");
        }
    }

    public IllegalArgumentException expected(String what) {
        String found = atEnd()
                ? "the end of the line"
                : quoted(line.substring(position, Math.min(line.length(), position + 40)));
        return mistake("expected " + what + ", found " + found);
    }

    public IllegalArgumentException mistake(String problem) {
        return new IllegalArgumentException("line " + lineNumber + ": " + problem);
    }

    private String restOfQuoted() {
        StringBuilder text = new StringBuilder();
        for (char c = nextInQuotes(); c != '"'; c = nextInQuotes()) {
            text.append(c == '\\' ? restOfEscape() : c);
        }
        return text.toString();
    }

    private char restOfEscape() {
        char c = nextInQuotes();
        if (c == '"' || c == '\\') {
            return c;
        }
        if (c != 'u') {
            throw mistake("a backslash must be followed by a quote, a backslash, or u and four hex digits");
        }
        int unit = 0;
        for (int i = 0; i < 4; i++) {
            char digit = nextInQuotes();
            if (!HexFormat.isHexDigit(digit)) {
                throw mistake("\\u must be followed by four hex digits");
            }
            unit = unit << 4 | HexFormat.fromHexDigit(digit);
        }
        return (char) unit;
    }

    private char nextInQuotes() {
        if (position == line.length()) {
            throw mistake("a quote is not closed");
        }
        return line.charAt(position++);
    }

    private void skipBlanks() {
        while (position < line.length() && (line.charAt(position) == ' ' || line.charAt(position) == '\t')) {
            position++;
        }
    }
}
