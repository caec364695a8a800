package org.poolproof.checks.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Rows of text in aligned columns. */
public final class TextTable {
    private static final int GAP = 2;

    private TextTable() {}

    /** Lays out {@code rows}, which all have as many cells. A cell with line breaks takes several lines. */
    public static String of(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(
                        widths[column],
                        row.get(column).lines().mapToInt(String::length).max().orElse(0));
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            List<List<String>> cells =
                    row.stream().map(cell -> cell.lines().toList()).toList();
            int height = cells.stream().mapToInt(List::size).max().orElse(0);
            for (int depth = 0; depth < height; depth++) {
                StringBuilder line = new StringBuilder();
                for (int column = 0; column < widths.length; column++) {
                    List<String> cell = cells.get(column);
                    String piece = depth < cell.size() ? cell.get(depth) : "";
                    line.append(piece).append(" ".repeat(widths[column] - piece.length() + GAP));
                }
                lines.add(line.toString().stripTrailing());
            }
        }
        return String.join("\n", lines);
    }

    /** The same for a table whose first row is its head, without the columns that are empty below it. */
    static String withoutEmptyColumns(List<List<String>> rows) {
        List<Integer> used = IntStream.range(0, rows.get(0).size())
                .filter(column ->
                        rows.stream().skip(1).anyMatch(row -> !row.get(column).isEmpty()))
                .boxed()
                .toList();
        return of(rows.stream().map(row -> used.stream().map(row::get).toList()).toList());
    }

    /** Breaks {@code text} into lines of at most {@code width} characters, at a space where there is one. */
    static String wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        for (String line : text.replace('\t', ' ').lines().toList()) {
            int start = 0;
            while (line.length() - start > width) {
                int space = line.substring(start, start + width + 1).lastIndexOf(' ');
                int end = start + (space > 0 ? space : width);
                if (Character.isLowSurrogate(line.charAt(end))) {
                    end--;
                }
                lines.add(line.substring(start, end));
                start = space > 0 ? end + 1 : end;
            }
            lines.add(line.substring(start));
        }
        return String.join("\n", lines);
    }
}
