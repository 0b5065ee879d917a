/** Pictures of a plan before and after: a Graphviz graph, and a page whose style and scripts are this package's resources. */
@NullMarked
package com.darkcollective.relix.cli.picture;

import org.jspecify.annotations.NullMarked;
