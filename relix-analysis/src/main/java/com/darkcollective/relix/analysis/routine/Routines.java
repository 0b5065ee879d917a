package com.darkcollective.relix.analysis.routine;

import com.darkcollective.relix.ast.Type;
import java.util.List;

/** Looks up an engine's own routines, types and casts. Names are exact, and have no schema. It is shared between threads. */
public interface Routines {
    Routines NONE = new Routines() {
        @Override
        public List<Routine> routines(String name) {
            return List.of();
        }

        @Override
        public List<NativeType> types(String name) {
            return List.of();
        }

        @Override
        public boolean castsImplicitly(Type from, Type to) {
            return false;
        }
    };

    /** The overloads of a function, an aggregate or an operator, in every schema. */
    List<Routine> routines(String name);

    /** The types of this name, in every schema. */
    List<NativeType> types(String name);

    /** Whether the engine converts one type to the other without being asked. */
    boolean castsImplicitly(Type from, Type to);

    /** These and some more. One of those hides one of these that has its schema, name and parameters. */
    default Routines with(Routines more) {
        return this == NONE ? more : more == NONE ? this : new Layers(this, more);
    }
}
