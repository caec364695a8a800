package org.poolproof.checker.explore.model;

/** The container through which the JDK's pool starts its threads from JDK 21 on. It skips an overriding start. */
final class SharedThreadContainerModel {
    private SharedThreadContainerModel() {}

    public static SharedThreadContainerModel create(String name) {
        return new SharedThreadContainerModel();
    }

    public void start(ThreadModel thread) {
        thread.launch();
    }

    public void close() {}
}
