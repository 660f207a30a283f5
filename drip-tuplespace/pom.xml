<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tsubu</groupId>
    <artifactId>tsubu-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tsubu-drip-tuplespace</artifactId>
  <name>Tsubu tuple space</name>
  <description>A persistent tuple space on any Drip, whose takers lease what they take.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tsubu</groupId>
      <artifactId>tsubu-drip-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tsubu</groupId>
      <artifactId>tsubu-driver-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tsubu</groupId>
      <artifactId>tsubu-drip-redis</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.msgpack</groupId>
      <artifactId>msgpack-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
