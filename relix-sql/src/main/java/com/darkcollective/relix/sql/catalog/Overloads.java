package com.darkcollective.relix.sql.catalog;

import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.TypeKind;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses among the routines of one name, by the rules of PostgreSQL's manual, "Type Conversion". */
public final class Overloads {
    /**
     * A call as it is written.
     *
     * @param schema empty if it gives none
     * @param arguments their plain types
     * @param names those of the last arguments
     * @param variadic whether the last argument is the array for a variadic parameter
     */
    public record Call(String schema, String name, List<Type> arguments, List<String> names, boolean variadic) {
        public static Call of(String name, List<Type> arguments) {
            return new Call("", name, arguments, List.of(), false);
        }

        /** The call that a plan holds, as it was written. */
        public static Call of(NativeFunction function, List<Type> arguments) {
            return new Call(
                    function.schema(),
                    function.word(),
                    arguments,
                    function.argumentNames(),
                    function.syntax() == NativeFunction.Syntax.VARIADIC);
        }
    }

    /**
     * The routine that a call means.
     *
     * @param parameters the type in which each argument is taken
     * @param gathers whether the last arguments are gathered into an array
     */
    public record Match(Routine routine, List<Type> parameters, Type result, boolean gathers) {
        public boolean isBuiltIn() {
            return routine.schema().equals(TypeCatalog.SYSTEM);
        }
    }

    /** A routine, with the declared type of the parameter that takes each argument. */
    private record Candidate(Routine routine, List<Type> parameters, boolean gathers) {
        int rank() {
            return 2 * TypeCatalog.rank(routine.schema()) + (gathers ? 1 : 0);
        }
    }

    private final TypeCatalog types;

    public Overloads(TypeCatalog types) {
        this.types = types;
    }

    public boolean exist(String name) {
        return !types.routines().routines(name).isEmpty();
    }

    /** The one routine of these kinds that fits a call best, or null if none does. */
    public @Nullable Match resolve(Call call, Set<Routine.Kind> kinds) {
        List<Type> arguments = call.arguments();
        List<Candidate> candidates = candidates(call, kinds);
        List<Type> exact = kinds.contains(Routine.Kind.OPERATOR) ? likeTheOthers(arguments) : arguments;
        List<Candidate> best =
                where(candidates, candidate -> candidate.parameters().equals(exact));
        if (best.isEmpty()) {
            best = best(where(candidates, candidate -> takes(candidate, arguments)), arguments);
        }
        return best.size() == 1 ? match(best.get(0), arguments) : null;
    }

    /**
     * For an engine that has other rules: a routine that stands for all those which might take a call. It is given
     * the arguments as they are, and its result has a type only if theirs agree.
     */
    public @Nullable Match anyOf(Call call, Set<Routine.Kind> kinds) {
        List<Type> arguments =
                Lists.map(call.arguments(), type -> type.equals(TypeCatalog.UNDETERMINED) ? TypeCatalog.UNKNOWN : type);
        List<Candidate> all = candidates(call, kinds);
        List<Candidate> exact = where(all, candidate -> candidate.parameters().equals(arguments));
        List<Candidate> possible = exact.isEmpty()
                ? most(where(all, candidate -> takes(candidate, arguments)), arguments, Type::equals)
                : exact;
        if (possible.isEmpty()) {
            return null;
        }
        Set<Type> results = new HashSet<>();
        for (Candidate candidate : possible) {
            Match match = match(candidate, arguments);
            boolean open = match == null
                    || (Polymorphism.isVariable(candidate.routine().result())
                            && Lists.any(call.arguments(), Overloads::saysTooLittle));
            results.add(
                    open
                            ? TypeCatalog.UNDETERMINED
                            : Objects.requireNonNull(match).result());
        }
        return new Match(
                possible.get(0).routine(),
                Collections.nCopies(arguments.size(), TypeCatalog.ANY),
                results.size() == 1 ? results.iterator().next() : TypeCatalog.UNDETERMINED,
                false);
    }

    /** A plain decimal has lost its digits. */
    private static boolean saysTooLittle(Type argument) {
        Type type = argument.kind() == TypeKind.ARRAY ? argument.element() : argument;
        return type.equals(TypeCatalog.UNDETERMINED) || type.kind() == TypeKind.DECIMAL;
    }

    /** Of those that take the arguments in the same types, only the first in the search path is seen. */
    private List<Candidate> candidates(Call call, Set<Routine.Kind> kinds) {
        List<Candidate> all = new ArrayList<>();
        for (Routine routine : types.routines().routines(call.name())) {
            Candidate candidate = kinds.contains(routine.kind())
                            && (call.schema().isEmpty() || call.schema().equals(routine.schema()))
                    ? candidate(routine, call)
                    : null;
            if (candidate != null) {
                all.add(candidate);
            }
        }
        Map<List<Type>, Integer> first = new HashMap<>();
        all.forEach(candidate -> first.merge(candidate.parameters(), candidate.rank(), Math::min));
        return where(all, candidate -> Objects.equals(first.get(candidate.parameters()), candidate.rank()));
    }

    private @Nullable Candidate candidate(Routine routine, Call call) {
        List<Type.Field> declared = routine.parameters();
        int count = call.arguments().size();
        boolean gathers = routine.has(Routine.Trait.VARIADIC) && !call.variadic() && count >= declared.size();
        if ((count > declared.size() && !gathers) || (gathers && !call.names().isEmpty())) {
            return null;
        }
        List<String> names = Lists.map(declared, Type.Field::name);
        int positional = count - call.names().size();
        List<Type> parameters = new ArrayList<>();
        BitSet given = new BitSet();
        for (int i = 0; i < count; i++) {
            int place = i < positional
                    ? Math.min(i, declared.size() - 1)
                    : names.indexOf(call.names().get(i - positional));
            if (place < 0 || (i >= positional && given.get(place))) {
                return null;
            }
            given.set(place);
            Type type = declared.get(place).type();
            parameters.add(types.plain(
                    types.described(gathers && place == declared.size() - 1 ? Polymorphism.gathered(type) : type)));
        }
        return given.nextClearBit(0) < declared.size() - routine.optional()
                ? null
                : new Candidate(routine, parameters, gathers);
    }

    private boolean takes(Candidate candidate, List<Type> arguments) {
        List<Type> parameters = candidate.parameters();
        return IntStream.range(0, arguments.size())
                        .allMatch(i -> Polymorphism.isVariable(parameters.get(i))
                                || types.converts(arguments.get(i), parameters.get(i)))
                && (!Lists.any(parameters, Polymorphism::isVariable)
                        || Polymorphism.of(parameters, arguments, types) != null);
    }

    private List<Candidate> best(List<Candidate> candidates, List<Type> arguments) {
        if (candidates.size() < 2) {
            return candidates;
        }
        List<Candidate> best = most(candidates, arguments, Type::equals);
        best = most(
                best,
                arguments,
                (argument, parameter) -> argument.equals(parameter)
                        || (types.isPreferred(parameter) && types.category(parameter) == types.category(argument)));
        best = best.size() > 1 ? byCategory(best, arguments) : best;
        List<Type> assumed = likeTheOthers(arguments);
        return best.size() > 1 ? where(best, candidate -> takes(candidate, assumed)) : best;
    }

    /** Those for which a test holds of the most arguments that have a type. */
    private static List<Candidate> most(
            List<Candidate> candidates, List<Type> arguments, BiPredicate<Type, Type> test) {
        ToLongFunction<Candidate> score = candidate -> IntStream.range(0, arguments.size())
                .filter(i -> !arguments.get(i).equals(TypeCatalog.UNKNOWN)
                        && test.test(arguments.get(i), candidate.parameters().get(i)))
                .count();
        long top = candidates.stream().mapToLong(score).max().orElse(0);
        return where(candidates, candidate -> score.applyAsLong(candidate) == top);
    }

    /** An argument with no type is a string if any candidate takes one there, and otherwise what they all take. */
    private List<Candidate> byCategory(List<Candidate> candidates, List<Type> arguments) {
        List<Candidate> kept = candidates;
        for (int i = 0; i < arguments.size(); i++) {
            if (!arguments.get(i).equals(TypeCatalog.UNKNOWN)) {
                continue;
            }
            int place = i;
            List<Type> taken =
                    Lists.map(candidates, candidate -> candidate.parameters().get(place));
            Set<Character> categories = Set.copyOf(Lists.map(taken, types::category));
            if (categories.size() > 1 && !categories.contains('S')) {
                return candidates;
            }
            char category =
                    categories.contains('S') ? 'S' : categories.iterator().next();
            boolean preferred = Lists.any(taken, type -> types.category(type) == category && types.isPreferred(type));
            kept = where(kept, candidate -> {
                Type type = candidate.parameters().get(place);
                return types.category(type) == category && (!preferred || types.isPreferred(type));
            });
        }
        return kept.isEmpty() ? candidates : kept;
    }

    /** If the arguments that have a type all have the same, the others are taken to have it too. */
    private static List<Type> likeTheOthers(List<Type> arguments) {
        List<Type> known = arguments.stream()
                .filter(type -> !type.equals(TypeCatalog.UNKNOWN))
                .distinct()
                .toList();
        return known.size() == 1 ? Collections.nCopies(arguments.size(), known.get(0)) : arguments;
    }

    private @Nullable Match match(Candidate candidate, List<Type> arguments) {
        Polymorphism variables = Polymorphism.of(candidate.parameters(), arguments, types);
        Type result = variables == null
                ? null
                : variables.resolved(candidate.routine().result());
        if (variables == null || result == null) {
            return null;
        }
        List<Type> parameters = Lists.map(
                candidate.parameters(), type -> Objects.requireNonNullElse(variables.resolved(type), TypeCatalog.ANY));
        return new Match(candidate.routine(), parameters, result, candidate.gathers());
    }

    private static List<Candidate> where(List<Candidate> candidates, java.util.function.Predicate<Candidate> test) {
        return candidates.stream().filter(test).toList();
    }
}
