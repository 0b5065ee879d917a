package com.darkcollective.relix.optimizer;

import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * PIT lists the tests by running them, again in each JVM that it starts for a class's mutants. There, and before any
 * mutant is in place, this runs only the first test of each class, to warm the JVM. Only the mutation profile loads it.
 */
public final class QuickDiscovery implements InvocationInterceptor {
    private static final Set<Class<?>> WARM = new HashSet<>();

    @Override
    public void interceptTestMethod(
            Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        if (isListing() && !WARM.add(call.getTargetClass())) {
            test.skip();
        } else {
            test.proceed();
        }
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        interceptTestMethod(test, call, context);
    }

    private static boolean isListing() {
        return isCalledFrom("org.pitest.junit5.JUnit5TestUnitFinder")
                && isCalledFrom("org.pitest.mutationtest.execute.MutationTestMinion");
    }

    private static boolean isCalledFrom(String name) {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(name)));
    }
}
