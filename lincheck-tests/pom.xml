<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.poolproof</groupId>
    <artifactId>poolproof</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>poolproof-lincheck-tests</artifactId>
  <description>Lincheck checks, with their sequential specifications.</description>

  <properties>
    <!-- Agent, Meter and Turn use parts of Lincheck that may change in any release. The broken twins test them. -->
    <lincheck.version>3.7</lincheck.version>
    <argLine>
      -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
      -XX:+EnableDynamicAgentLoading -Djdk.attach.allowAttachSelf=true -Dlincheck.logLevel=ERROR
    </argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.poolproof</groupId>
      <artifactId>poolproof-executor</artifactId>
    </dependency>
    <dependency>
      <groupId>org.poolproof</groupId>
      <artifactId>poolproof-checks</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>${lincheck.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck-jvm-agent</artifactId>
      <version>${lincheck.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck-common</artifactId>
      <version>${lincheck.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>${gson.version}</version>
    </dependency>
  </dependencies>
</project>
