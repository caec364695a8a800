/** The ctl word of a thread pool, and the protocol around it. */
@SuppressWarnings("module") // The executor module is compiled after this one.
module org.poolproof.core {
    requires static org.jspecify;

    exports org.poolproof.core;
    exports org.poolproof.core.protocol to
            org.poolproof.executor;
}
