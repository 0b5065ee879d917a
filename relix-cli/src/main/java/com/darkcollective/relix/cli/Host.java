package com.darkcollective.relix.cli;

import com.darkcollective.relix.cli.output.Terminal;
import java.io.InputStream;
import java.util.Map;

/** What a command line runs in: its standard streams and its environment variables. */
record Host(InputStream in, Terminal terminal, Map<String, String> environment) {}
