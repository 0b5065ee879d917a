package com.darkcollective.relix.analysis.routine;

import com.darkcollective.relix.ast.Type;
import org.jspecify.annotations.Nullable;

/**
 * A type as its engine has it.
 *
 * @param category the letter of its group, as in {@code pg_type.typcategory}. An overload is chosen within a group
 * @param preferred whether the others of its group convert to it when there is a choice
 * @param part what a subscript gives, a range's bounds or a multirange's range; otherwise null
 */
public record NativeType(
        String schema,
        String name,
        Type type,
        char category,
        boolean preferred,
        @Nullable Type part) {}
