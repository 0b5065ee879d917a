package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.cli.picture.Drawing.Box;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Plans before and after, in Graphviz's language. All are in one graph, since most image formats hold only one. */
public final class DotGraph implements Picture {
    /** Graphviz reads no string of more than 16 KiB. */
    private static final int MOST_LINES = 80;

    /** Few fonts have ⨝, ⟕, ⟖ and ⟗, and a graph cannot bring its own. */
    private static final Map<Kind, String> COMMONER_SIGNS = Map.of(
            Kind.THETA_JOIN, "⋈",
            Kind.LEFT_OUTER_JOIN, "LJOIN",
            Kind.RIGHT_OUTER_JOIN, "RJOIN",
            Kind.FULL_OUTER_JOIN, "FJOIN");

    private static final List<String> START = List.of(
            "digraph plans {",
            "  graph [fontname=Helvetica, labeljust=l, pencolor=\"#e1e4ea\", ordering=out, ranksep=0.3, pad=0.2];",
            "  node [shape=box, style=\"rounded,filled\", color=\"#8b93a1\", fillcolor=white,",
            "        fontname=Courier, fontsize=11, margin=\"0.15,0.08\"];",
            "  edge [dir=back, weight=8, color=\"#6b7482\", arrowsize=0.6, fontname=Courier, fontsize=11];");

    private final List<String> statements = new ArrayList<>();
    private int queries;

    @Override
    public void add(Subject subject) {
        Drawing before = Drawing.of(subject.result().original());
        Drawing after = Drawing.of(subject.result().plan());
        Difference difference = Difference.between(before, after);
        String title = subject.title();
        String shown = title.codePoints().anyMatch(Quoting::isHidden) ? Quoting.quote(title, '\'') : title;
        String name = "q" + ++queries;

        // The title's two unseen edges keep the plans in order.
        statements.add(
                "  " + name + " [label=\"" + escaped(shown) + "\", shape=plain, fontname=Helvetica, fontsize=14];");
        cluster("Before", name + "_before", before, difference.before());
        cluster("After", name + "_after", after, difference.after());
        statements.add("  " + name + " -> {" + name + "_before0 " + name + "_after0} [style=invis, weight=1];");
    }

    @Override
    public List<String> lines() {
        return statements.isEmpty()
                ? List.of()
                : Stream.of(START, statements, List.of("}"))
                        .flatMap(List::stream)
                        .toList();
    }

    private void cluster(String heading, String name, Drawing drawing, List<Mark> marks) {
        statements.add("  subgraph cluster_" + name + " {");
        statements.add(
                "    graph [label=" + heading + ", style=\"rounded,filled\", fillcolor=\"#f4f5f8\", margin=16];");
        for (int i = 0; i < drawing.size(); i++) {
            Box box = drawing.box(i);
            statements.add(
                    "    " + name + i + " [label=\"" + text(box, marks.get(i)) + "\"" + look(marks.get(i)) + "];");
            if (box.parent() != Drawing.NONE) {
                statements.add("    " + name + box.parent() + " -> " + name + i
                        + (box.subquery() == 0 ? ";" : " [style=dashed, label=\" @" + box.subquery() + "\"];"));
            }
        }
        statements.add("  }");
    }

    private static String text(Box box, Mark mark) {
        Label label = box.label();
        StringBuilder text = new StringBuilder();
        label.lines(MOST_LINES).forEach(line -> text.append(escaped(line)).append("\\l"));
        String sign = COMMONER_SIGNS.get(label.kind());
        if (sign != null) {
            text.replace(0, 1, sign);
        }
        if (!box.estimate().isEmpty()) {
            text.append(box.estimate()).append("\\r");
        }
        return mark == Mark.KEPT ? text.toString() : text + "(" + mark.word() + ")\\r";
    }

    private static String look(Mark mark) {
        return switch (mark) {
            case KEPT -> "";
            case REMOVED -> filled("#fde8e7");
            case ADDED -> filled("#dff5e5");
            case CHANGED -> filled("#fff2cf");
            case MOVED -> filled("#e1edff");
        };
    }

    private static String filled(String colour) {
        return ", fillcolor=\"" + colour + "\"";
    }

    /** Graphviz reads HTML's entities even in a plain string. */
    private static String escaped(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
    }
}
