package com.darkcollective.relix.cli;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.cli.input.Language;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The row filters of a command line, and the values of their parameters. */
final class FilterOptions {
    @Option(
            names = "--row-filter",
            paramLabel = "FILTER",
            description =
                    "'TABLE WHERE CONDITION', in SQL: hide the table's other rows. It may have parameters, such as :tenant. May be repeated.")
    List<String> filters = new ArrayList<>();

    @Option(
            names = "--filter-value",
            paramLabel = "NAME=VALUE",
            description = "The value of a row filter's parameter. May be repeated.")
    Map<String, String> values = new LinkedHashMap<>();

    boolean isEmpty() {
        return filters.isEmpty() && values.isEmpty();
    }

    SymbolTable over(SymbolTable symbols, Language language) {
        SymbolTable filtered = symbols;
        for (String filter : filters) {
            filtered = language.sqlReader().readRowFilter(filter, filtered);
        }
        return filtered.withFilterValues(values);
    }
}
