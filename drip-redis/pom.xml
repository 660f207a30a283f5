<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tsubu</groupId>
    <artifactId>tsubu-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tsubu-drip-redis</artifactId>
  <name>Tsubu Drip on Redis</name>
  <description>Drip on Redis Streams, standalone, Sentinel or Cluster.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tsubu</groupId>
      <artifactId>tsubu-drip-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tsubu</groupId>
      <artifactId>tsubu-redis-client</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tsubu</groupId>
      <artifactId>tsubu-driver-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <!-- No package is exported, so the module's own page is all there is to document. -->
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <configuration>
            <additionalOptions>--module dev.tsubu.drip.redis</additionalOptions>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
