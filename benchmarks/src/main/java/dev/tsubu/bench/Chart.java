package dev.tsubu.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws the ratio of each work to its best peer on a logarithmic axis, with its spread. */
final class Chart {
    private static final int WIDTH = 940;
    private static final int LABELS = 480;
    private static final int AXIS = 420;
    private static final int TOP = 64;
    private static final int LINE = 18;
    private static final int LOWEST_POWER = -2;
    private static final int HIGHEST_POWER = 4;
    private static final String AHEAD = "#1f6fb2";
    private static final String BEHIND = "#c8501e";

    private Chart() {}

    static String svg(Map<String, SuiteResult> results) {
        List<String> lines = new ArrayList<>();
        results.forEach((name, suite) -> {
            List<Ratio> ratios = suite.byWork().values().stream()
                    .map(peers -> Collections.min(peers, Comparator.comparingDouble(Ratio::value)))
                    .filter(Ratio::isAgainstAnother)
                    .toList();
            if (!ratios.isEmpty()) {
                lines.add(text(12, 4, "font-weight='bold'", name));
                ratios.forEach(ratio -> lines.add(line(ratio)));
            }
        });
        int height = TOP + lines.size() * LINE;
        StringBuilder svg = new StringBuilder(String.format(
                Locale.ROOT,
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d' font-family='sans-serif' font-size='12'>\n",
                WIDTH,
                height));
        svg.append("<rect width='100%' height='100%' fill='white'/>\n");
        svg.append(
                text(
                        12,
                        22,
                        "",
                        "Each work against its best peer. Right of 1× is in Tsubu's favour; orange is where the peer wins. A bar spans the lowest to the highest round."));
        for (int power = LOWEST_POWER; power <= HIGHEST_POWER; power++) {
            long x = x(Math.pow(2, power));
            svg.append(stroke(x, TOP - 12, x, height - 6, power == 0 ? "#666" : "#e4e4e4", 1));
            svg.append(text(
                    x, TOP - 18, "text-anchor='middle'", (power < 0 ? "1/" + (1 << -power) : "" + (1 << power)) + "×"));
        }
        for (int i = 0; i < lines.size(); i++) {
            svg.append("\n<g transform='translate(0 " + (TOP + i * LINE) + ")'>" + lines.get(i) + "</g>");
        }
        return svg.append("\n</svg>\n").toString();
    }

    private static String line(Ratio ratio) {
        String colour = ratio.peerWins() ? BEHIND : AHEAD;
        return text(
                        LABELS - 12,
                        4,
                        "text-anchor='end'",
                        ratio.work() + " · " + ratio.peer().name())
                + stroke(x(ratio.byRound().getMin()), 0, x(ratio.byRound().getMax()), 0, colour, 2)
                + "<circle cx='" + x(ratio.value()) + "' r='4' fill='" + colour + "'/>";
    }

    /** Returns where a ratio lies; one beyond the axis lies at its end. */
    private static long x(double ratio) {
        double power = Math.max(LOWEST_POWER, Math.min(HIGHEST_POWER, StrictMath.log(ratio) / StrictMath.log(2)));
        return LABELS + Math.round(AXIS * (power - LOWEST_POWER) / (HIGHEST_POWER - LOWEST_POWER));
    }

    private static String stroke(long x1, long y1, long x2, long y2, String colour, int width) {
        return "<path d='M" + x1 + " " + y1 + "L" + x2 + " " + y2 + "' stroke='" + colour + "' stroke-width='" + width
                + "'/>";
    }

    private static String text(long x, long y, String attributes, String words) {
        return "<text x='" + x + "' y='" + y + "' " + attributes + ">"
                + words.replace("&", "&amp;").replace("<", "&lt;") + "</text>";
    }
}
