package com.darkcollective.relix.release.manual;

import com.darkcollective.relix.release.api.Published;
import java.util.List;
import java.util.stream.Stream;

/** Makes one program of the manual's Java. The blocks of a page share their variables, and see only exported packages. */
final class JavaExamples {
    /** Ends the output of each block. */
    static final String END = "-- end of the example --";

    private static final List<String> COMMON_IMPORTS = List.of(
            "java.nio.file.*",
            "java.sql.Connection",
            "java.sql.DriverManager",
            "java.sql.PreparedStatement",
            "java.sql.ResultSet",
            "java.time.Duration",
            "java.util.*",
            "javax.sql.DataSource",
            "static com.darkcollective.relix.ast.build.Plans.*");

    private JavaExamples() {}

    static List<Page.Block> in(Page page) {
        return page.blocks().stream()
                .filter(block -> block.language().equals("java"))
                .toList();
    }

    static String program(List<Page> pages) {
        StringBuilder java = new StringBuilder();
        Stream.concat(COMMON_IMPORTS.stream(), exportedPackages().map(name -> name + ".*"))
                .forEach(name -> java.append("import " + name + ";\n"));
        java.append("class Manual { public static void main(String[] commandLine) throws Exception {\n");
        java.append("System.setOut(new java.io.PrintStream(System.out, true, \"UTF-8\"));\n");
        for (Page page : pages) {
            java.append("{\n");
            for (Page.Block block : in(page)) {
                java.append("// " + block + "\n")
                        .append(block.given() == null ? block.code() : compiledOnly(block))
                        .append("System.out.println(\"" + END + "\");\n");
            }
            java.append("}\n");
        }
        return java.append("}}\n").toString();
    }

    private static String compiledOnly(Page.Block block) {
        return "new Object() { void example(%s) throws Exception {\n%s}};\n".formatted(block.given(), block.code());
    }

    private static Stream<String> exportedPackages() {
        return Published.libraries().stream().flatMap(library -> library.packages().stream());
    }
}
