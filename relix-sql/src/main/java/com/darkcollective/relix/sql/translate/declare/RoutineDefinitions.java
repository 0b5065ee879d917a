package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.analysis.routine.Routine;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.sql.catalog.Overloads;
import com.darkcollective.relix.sql.syntax.Definition;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows the statements that make and change functions, aggregates and operators. */
final class RoutineDefinitions {
    /** What is true of a function that says nothing of itself. */
    private static final Set<Routine.Trait> DEFAULT_TRAITS = Set.of(Routine.Trait.VOLATILE, Routine.Trait.READS_TABLES);

    private final RoutineStore store;
    private final Translation translation;
    private final SearchPath path;
    private final Function<Definition.TypeReference, Type> types;

    RoutineDefinitions(
            RoutineStore store,
            Translation translation,
            SearchPath path,
            Function<Definition.TypeReference, Type> types) {
        this.store = store;
        this.translation = translation;
        this.path = path;
        this.types = types;
    }

    void apply(Definition definition) {
        if (definition instanceof Definition.CreateFunction function && !function.procedure()) {
            function(function);
        } else if (definition instanceof Definition.CreateAggregate aggregate) {
            aggregate(aggregate);
        } else if (definition instanceof Definition.CreateOperator operator) {
            operator(operator);
        } else if (definition instanceof Definition.AlterFunction alter) {
            find(alter.target()).forEach(routine -> put(with(routine, traits(routine.traits(), alter.options()))));
        }
    }

    private void function(Definition.CreateFunction function) {
        List<Type.Field> outputs = new ArrayList<>();
        for (Definition.Parameter each : function.parameters()) {
            if (each.mode() == Definition.Mode.OUT || each.mode() == Definition.Mode.INOUT) {
                outputs.add(new Type.Field(each.name(), types.apply(each.type())));
            }
        }
        String column = outputs.size() == 1 ? outputs.get(0).name() : "";
        for (int i = 0; i < outputs.size(); i++) {
            if (outputs.get(i).name().isEmpty()) {
                outputs.set(i, new Type.Field("column" + (i + 1), outputs.get(i).type()));
            }
        }
        Type declared = function.result() == null ? Type.named("void") : types.apply(function.result());
        Set<Routine.Trait> traits = traits(DEFAULT_TRAITS, function.options());
        if (function.returnsSet()) {
            traits.add(Routine.Trait.RETURNS_SET);
        }
        put(routine(
                function.options().contains(Definition.Option.WINDOW) ? Routine.Kind.WINDOW : Routine.Kind.FUNCTION,
                function.name(),
                function.parameters(),
                outputs.isEmpty()
                        ? declared
                        : outputs.size() == 1 ? outputs.get(0).type() : Type.record("record", outputs),
                column,
                traits));
    }

    /** Only an immutable function promises to read nothing. */
    private static Set<Routine.Trait> traits(Set<Routine.Trait> before, List<Definition.Option> options) {
        Set<Routine.Trait> traits = new HashSet<>(before);
        for (Definition.Option option : options) {
            switch (option) {
                case IMMUTABLE -> traits.removeAll(DEFAULT_TRAITS);
                case STABLE -> {
                    traits.remove(Routine.Trait.VOLATILE);
                    traits.add(Routine.Trait.READS_TABLES);
                }
                case VOLATILE -> traits.addAll(DEFAULT_TRAITS);
                case STRICT -> traits.add(Routine.Trait.STRICT);
                case CALLED -> traits.remove(Routine.Trait.STRICT);
                case LEAKPROOF -> traits.add(Routine.Trait.LEAKPROOF);
                case NOT_LEAKPROOF -> traits.remove(Routine.Trait.LEAKPROOF);
                case WINDOW -> {}
            }
        }
        return traits;
    }

    /** An aggregate takes after its support functions. One whose result cannot be told stays unknown. */
    private void aggregate(Definition.CreateAggregate aggregate) {
        List<Definition.Parameter> parameters = aggregate.parameters();
        List<Type> inputs = Lists.map(inputs(parameters), Type.Field::type);
        List<Type> state = List.of(types.apply(new Definition.Named(aggregate.state())));
        int direct = Math.max(aggregate.direct(), 0);
        Overloads.Match step =
                support(aggregate.transition(), Lists.concat(state, inputs.subList(direct, inputs.size())));
        Set<Routine.Trait> traits =
                new HashSet<>(step == null ? DEFAULT_TRAITS : step.routine().traits());
        Type result = state.get(0);
        if (aggregate.finish() != null) {
            Overloads.Match last = support(aggregate.finish(), Lists.concat(state, inputs.subList(0, direct)));
            last = last != null ? last : support(aggregate.finish(), Lists.concat(state, inputs));
            if (last == null) {
                return;
            }
            traits.addAll(last.routine().traits());
            result = last.result();
        }
        traits.retainAll(DEFAULT_TRAITS);
        // VARIADIC "any" ORDER BY VARIADIC "any" is one parameter.
        boolean doubled = direct > 0 && parameters.get(direct - 1).mode() == Definition.Mode.VARIADIC;
        Routine routine = routine(
                aggregate.direct() < 0 ? Routine.Kind.AGGREGATE : Routine.Kind.ORDERED_SET,
                aggregate.name(),
                doubled ? parameters.subList(0, direct) : parameters,
                result,
                "",
                traits);
        store.put(routine);
        store.supports(aggregate.transition().name().text(), routine.name());
        if (aggregate.finish() != null) {
            store.supports(aggregate.finish().name().text(), routine.name());
        }
    }

    private void operator(Definition.CreateOperator operator) {
        List<Definition.Parameter> operands = Lists.map(operator.operands(), Definition.Parameter::positional);
        Overloads.Match function = support(operator.function(), Lists.map(inputs(operands), Type.Field::type));
        if (function != null) {
            Set<Routine.Trait> traits = new HashSet<>(function.routine().traits());
            traits.remove(Routine.Trait.VARIADIC);
            store.put(routine(Routine.Kind.OPERATOR, operator.name(), operands, function.result(), "", traits));
            store.supports(function.routine().name(), operator.name().name().text());
        }
    }

    /** The function that takes just these types, which may be polymorphic, or else the one that a call would mean. */
    private Overloads.@Nullable Match support(RelationName name, List<Type> arguments) {
        String text = name.name().text();
        List<Routine> exact = translation.semantics.routines().with(store).routines(text).stream()
                .filter(routine -> RoutineStore.signature(routine).equals(arguments))
                .toList();
        for (Routine routine : path.first(name, exact, Routine::schema)) {
            return new Overloads.Match(routine, arguments, routine.result(), false);
        }
        return new Overloads(translation.catalog())
                .resolve(
                        new Overloads.Call(
                                name.schema() == null ? "" : name.schema().text(),
                                text,
                                Lists.map(arguments, translation.catalog()::plain),
                                List.of(),
                                false),
                        Set.of(Routine.Kind.FUNCTION));
    }

    /** The operators and aggregates that may rest on a function promise no more than it now does. */
    private void put(Routine function) {
        store.put(function);
        for (String name : store.supportedBy(function.name())) {
            for (Routine dependent : store.declared(name)) {
                Set<Routine.Trait> traits = new HashSet<>(dependent.traits());
                DEFAULT_TRAITS.stream().filter(function::has).forEach(traits::add);
                traits.removeIf(trait ->
                        (trait == Routine.Trait.STRICT || trait == Routine.Trait.LEAKPROOF) && !function.has(trait));
                store.put(with(dependent, traits));
            }
        }
    }

    void move(Routine routine, @Nullable Name schema, @Nullable Name name) {
        String renamed = name == null ? routine.name() : name.text();
        store.remove(routine);
        store.put(new Routine(
                routine.kind(),
                schema == null ? routine.schema() : schema.text(),
                renamed,
                routine.parameters(),
                routine.optional(),
                routine.result(),
                routine.column(),
                routine.traits()));
        List.copyOf(store.supportedBy(routine.name())).forEach(dependent -> store.supports(renamed, dependent));
    }

    List<Routine> find(Definition.Target target) {
        List<Type> signature =
                target.parameters() == null ? null : Lists.map(inputs(target.parameters()), Type.Field::type);
        List<Routine> fits = store.declared(target.name().name().text()).stream()
                .filter(routine -> signature == null || signature.equals(RoutineStore.signature(routine)))
                .toList();
        return path.first(target.name(), fits, Routine::schema);
    }

    private Routine routine(
            Routine.Kind kind,
            RelationName name,
            List<Definition.Parameter> parameters,
            Type result,
            String column,
            Set<Routine.Trait> traits) {
        if (Lists.any(parameters, each -> each.mode() == Definition.Mode.VARIADIC)) {
            traits.add(Routine.Trait.VARIADIC);
        }
        int optional =
                (int) parameters.stream().filter(Definition.Parameter::optional).count();
        return new Routine(
                kind, path.schemaOf(name), name.name().text(), inputs(parameters), optional, result, column, traits);
    }

    private List<Type.Field> inputs(List<Definition.Parameter> parameters) {
        return parameters.stream()
                .filter(each -> each.mode() != Definition.Mode.OUT)
                .map(each -> new Type.Field(each.name(), types.apply(each.type())))
                .toList();
    }

    private static Routine with(Routine routine, Set<Routine.Trait> traits) {
        return new Routine(
                routine.kind(),
                routine.schema(),
                routine.name(),
                routine.parameters(),
                routine.optional(),
                routine.result(),
                routine.column(),
                traits);
    }
}
