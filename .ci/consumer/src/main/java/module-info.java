module com.acme {
    requires org.poolproof.executor;

    exports com.acme;
}
