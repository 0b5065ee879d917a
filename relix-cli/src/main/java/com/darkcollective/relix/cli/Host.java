package com.darkcollective.relix.cli;

import com.darkcollective.relix.cli.output.Device;
import com.darkcollective.relix.cli.output.Terminal;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.util.Map;

/** What a command line runs in: its standard streams and its environment variables. */
record Host(InputStream in, Terminal terminal, Map<String, String> environment) {
    /**
     * Java cannot tell which of its streams is a terminal, so the launcher says. Where it cannot either, as on Windows,
     * a console shows that standard output is one, and standard error is taken for a file.
     */
    static Host ofThisProcess() {
        Map<String, String> environment = System.getenv();
        String outIsTerminal = System.getProperty("relix.stdout.terminal");
        // System.out would hide a failed write.
        Terminal terminal = new Terminal(
                new FileOutputStream(FileDescriptor.out),
                Device.of(outIsTerminal == null ? hasConsole() : Boolean.parseBoolean(outIsTerminal), environment),
                new FileOutputStream(FileDescriptor.err),
                Device.of(Boolean.getBoolean("relix.stderr.terminal"), environment));
        return new Host(System.in, terminal, environment);
    }

    /** From Java 22 on, there may be a console even if the streams are redirected, and it has a method that tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasConsole() {
        Console console = System.console();
        try {
            return console != null
                    && (Runtime.version().feature() < 22
                            || (boolean) Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }
}
