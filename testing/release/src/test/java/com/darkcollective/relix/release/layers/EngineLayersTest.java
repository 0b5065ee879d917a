package com.darkcollective.relix.release.layers;

import com.darkcollective.relix.engine.CsvOptions;
import com.darkcollective.relix.engine.Limits;
import com.darkcollective.relix.engine.ProgressListener;
import com.darkcollective.relix.engine.SourceException;
import org.junit.jupiter.api.Test;

/** Holds the packages of relix-engine in their layers: the sources, then planning, then running. */
class EngineLayersTest {
    private static final ModuleLayers ENGINE =
            new ModuleLayers("engine", CsvOptions.class, Limits.class, ProgressListener.class, SourceException.class);

    @Test
    void aPackageUsesOnlyThoseBeneathIt() {
        ENGINE.checkUses("""
                connector
                csv.text
                csv.value  csv.text
                csv        connector csv.text csv.value
                settings
                statistics
                catalog
                jdbc       connector catalog
                scan       connector catalog jdbc
                local      jdbc
                files      connector csv catalog jdbc scan local
                placement  catalog jdbc files
                plan       connector catalog jdbc scan local files placement
                run        catalog jdbc scan local files plan
                """);
    }

    @Test
    void thePackagesHaveNoCycle() {
        ENGINE.checkNoCycles();
    }
}
