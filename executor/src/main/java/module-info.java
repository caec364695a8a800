/** Thread pools that take every lifecycle decision from the checked core. */
module org.poolproof.executor {
    requires static org.jspecify;
    requires transitive org.poolproof.core;

    exports org.poolproof.executor;
}
