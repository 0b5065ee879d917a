/** The command line: its subcommands and their options. */
@NullMarked
package com.darkcollective.relix.cli;

import org.jspecify.annotations.NullMarked;
