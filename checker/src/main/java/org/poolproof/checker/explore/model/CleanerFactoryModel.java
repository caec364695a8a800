package org.poolproof.checker.explore.model;

/** The JDK's own cleaner, which shuts down its forgotten single-thread executors. */
final class CleanerFactoryModel {
    private CleanerFactoryModel() {}

    public static CleanerModel cleaner() {
        return CleanerModel.create();
    }
}
