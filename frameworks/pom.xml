<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.heapql</groupId>
    <artifactId>heapql-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>heapql-frameworks</artifactId>
  <description>Tests that dump programs which run real libraries and frameworks.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <!-- The programs in com.example are compiled against these. Each test names the versions that its
       program then runs with. Keep them in the order of the alphabet. -->
  <dependencies>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.heapql</groupId>
      <artifactId>heapql-engine</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
