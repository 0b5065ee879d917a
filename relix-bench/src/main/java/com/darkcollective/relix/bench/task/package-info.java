/** What each optimizer under measurement implements, and the helpers for surveying its plans. */
@NullMarked
package com.darkcollective.relix.bench.task;

import org.jspecify.annotations.NullMarked;
