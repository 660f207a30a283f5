<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this BOM would otherwise pin the user's JUnit and Jedis as well. -->
  <groupId>dev.tsubu</groupId>
  <artifactId>tsubu-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>Tsubu BOM</name>
  <description>Versions of Tsubu's modules that belong together.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-annotation-processor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-drip-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-drip-redis</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-drip-tuplespace</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-driver-drip</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-driver-memcached</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-driver-redis</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-driver-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-mapper-annotations</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-mapper-cache</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-mapper-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-mapper-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-mapper-spring-boot</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.tsubu</groupId>
        <artifactId>tsubu-redis-client</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-deploy-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
      <!-- So that spotless:apply, run from the root, can pass through this module. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
