/** Where an engine's routines, types and system tables come from: its printed catalog, or a schema's declarations. */
@NullMarked
package com.darkcollective.relix.analysis.catalog;

import org.jspecify.annotations.NullMarked;
