package org.poolproof.explorer.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/**
 * Judges the programs of consecutive seeds: one batch, unless system properties say otherwise.
 *
 * <ul>
 *   <li>{@code differential.seed}: the first seed
 *   <li>{@code differential.minutes}: how long to go on with further batches
 *   <li>{@code differential.states}: where a search gives up
 *   <li>{@code differential.keep}: the folder for the source of each program that is a fault or inconclusive
 * </ul>
 */
final class Campaign {
    interface Judge {
        Judgement judge(Sample sample, Batch batch) throws Exception;
    }

    private static final long FIRST_SEED = Long.getLong("differential.seed", 0);
    private static final Duration LENGTH = Duration.ofMinutes(Long.getLong("differential.minutes", 0));
    private static final Path KEEP = Path.of(System.getProperty("differential.keep", "target/differential"));

    private final String name;
    private final Map<Judgement.Kind, Integer> totals = new EnumMap<>(Judgement.Kind.class);
    private final Set<String> agreedSubjects = new TreeSet<>();
    private final List<String> faults = new ArrayList<>();
    private final long start = System.nanoTime();
    private int judged;

    private Campaign(String name) {
        this.name = name;
    }

    /** Fails on any fault, and if more than a fifth of the programs were compared with nothing. */
    static Campaign run(String name, int batchSize, LongFunction<Sample> generator, Judge judge) throws Exception {
        Campaign campaign = new Campaign(name);
        do {
            long first = FIRST_SEED + campaign.judged;
            campaign.judgeAll(
                    LongStream.range(first, first + batchSize)
                            .mapToObj(generator)
                            .toList(),
                    judge);
        } while (campaign.elapsed().compareTo(LENGTH) < 0);
        campaign.printTotals();
        assertThat(campaign.faults).as("faults, whose programs are in %s", KEEP).isEmpty();
        assertThat(campaign.count(Judgement.Kind.INCONCLUSIVE) + campaign.count(Judgement.Kind.WITHDRAWN))
                .as("programs that were compared with nothing, of %s", campaign.totals)
                .isLessThanOrEqualTo(campaign.judged / 5);
        return campaign;
    }

    int count(Judgement.Kind kind) {
        return totals.getOrDefault(kind, 0);
    }

    /** The subjects of which some program was compared. */
    Set<String> agreedSubjects() {
        return agreedSubjects;
    }

    private void judgeAll(List<Sample> samples, Judge judge) throws Exception {
        long minute = elapsed().toMinutes();
        try (Batch batch = new Batch(samples)) {
            for (Sample sample : samples) {
                Judgement judgement;
                try {
                    judgement = judge.judge(sample, batch);
                } catch (RuntimeException | AssertionError e) {
                    judgement = Judgement.fault("a crash: " + e + " at " + List.of(e.getStackTrace()));
                }
                enter(sample, judgement);
                if (elapsed().toMinutes() > minute) {
                    minute = elapsed().toMinutes();
                    printTotals();
                }
            }
        }
    }

    private void enter(Sample sample, Judgement judgement) throws IOException {
        judged++;
        totals.merge(judgement.kind(), 1, Integer::sum);
        if (judgement.isAgreement()) {
            agreedSubjects.add(sample.subject());
            return;
        }
        if (judgement.kind() == Judgement.Kind.FAULT) {
            faults.add(sample.name() + ": " + judgement.detail());
        }
        Path folder = Files.createDirectories(
                KEEP.resolve(name).resolve(judgement.kind().name()));
        Files.writeString(folder.resolve(sample.name() + ".java"), sample.source());
        Files.writeString(folder.resolve(sample.name() + ".txt"), judgement.detail() + "\n");
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private void printTotals() {
        System.out.printf(
                "%s on JDK %d, %d s, %d programs from seed %d: %s%n",
                name, Runtime.version().feature(), elapsed().toSeconds(), judged, FIRST_SEED, totals);
    }
}
