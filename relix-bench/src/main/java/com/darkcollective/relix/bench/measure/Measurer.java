package com.darkcollective.relix.bench.measure;

import com.darkcollective.relix.bench.report.Outcome;
import com.darkcollective.relix.bench.report.Results;
import com.darkcollective.relix.bench.side.Side;
import com.darkcollective.relix.bench.workload.DefaultPipeline;
import com.darkcollective.relix.bench.workload.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Times the sides by turns on each case, so that a change in the machine's speed meets them all. */
public record Measurer(Effort effort, Path corpus) {
    /** The workload's results, and then those of its default pipeline, if that is not what it times already. */
    public List<Results> measure(Workload workload, List<Side> peers) throws InterruptedException {
        List<Workload> variants =
                workload.isLikeForLike() ? List.of(workload, new DefaultPipeline(workload)) : List.of(workload);
        Map<Side, Contender> contenders = new EnumMap<>(Side.class);
        try {
            contenders.put(Side.RELIX, new Contender(Side.RELIX, variants, effort, corpus));
            peers.forEach(peer -> contenders.put(peer, new Contender(peer, List.of(workload), effort, corpus)));
            alternate(new ArrayList<>(contenders.values()), workload);
        } finally {
            contenders.values().forEach(Contender::close);
        }
        List<Results> results = new ArrayList<>();
        for (Workload variant : variants) {
            Map<Side, Map<String, Outcome>> sides = new EnumMap<>(Side.class);
            contenders.forEach(
                    (side, contender) -> sides.put(side, contender.outcomes(side.isPeer() ? workload : variant)));
            if (variant.isLikeForLike()) {
                sides.remove(Side.CATALYST); // It runs all its rules, so it is compared with all of ours.
            }
            results.add(new Results(variant, sides));
        }
        return results;
    }

    private void alternate(List<Contender> contenders, Workload workload) throws InterruptedException {
        Effort.Schedule schedule = effort.schedule(workload);
        for (Contender contender : contenders) {
            contender.check();
        }
        for (Contender contender : contenders) {
            contender.warmUp(schedule);
        }
        List<String> cases = workload.cases();
        for (int round = 0; round < schedule.rounds(); round++) {
            for (String name : cases) {
                for (Contender contender : contenders) {
                    contender.takeTurn(name, schedule.turn());
                }
            }
            Collections.reverse(contenders);
        }
    }
}
