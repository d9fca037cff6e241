<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>dist</id>

  <fileSets>
    <fileSet>
      <directory>src/main/dist/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>examples/sample.hprof</include>
        <include>examples/logcat.txt</include>
        <include>examples/accepted-leaks.txt</include>
        <include>examples/**/*.heapql</include>
        <include>examples/**/*.js</include>
      </includes>
      <excludes>
        <exclude>**/target/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <excludes>
        <exclude>org.graalvm.*:*</exclude>
        <!-- The grammar's jar has its own copy. -->
        <exclude>org.antlr:*</exclude>
        <!-- These are in lib/mcp. -->
        <exclude>io.modelcontextprotocol.sdk:*</exclude>
        <exclude>io.projectreactor:*</exclude>
        <exclude>org.reactivestreams:*</exclude>
        <exclude>org.slf4j:*</exclude>
        <exclude>com.fasterxml.jackson.core:jackson-annotations</exclude>
        <exclude>com.fasterxml.jackson.core:jackson-databind</exclude>
        <exclude>com.networknt:*</exclude>
        <exclude>com.ethlo.time:*</exclude>
      </excludes>
    </dependencySet>
    <!-- JavaScript has a folder to itself, so that it is easy to leave out. -->
    <dependencySet>
      <outputDirectory>lib/js</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.graalvm.*:*</include>
      </includes>
    </dependencySet>
    <!-- The MCP SDK and what only it needs. The launcher adds them for heapql mcp alone. -->
    <dependencySet>
      <outputDirectory>lib/mcp</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>io.modelcontextprotocol.sdk:*</include>
        <include>io.projectreactor:*</include>
        <include>org.reactivestreams:*</include>
        <include>org.slf4j:*</include>
        <include>com.fasterxml.jackson.core:jackson-annotations</include>
        <include>com.fasterxml.jackson.core:jackson-databind</include>
        <include>com.networknt:*</include>
        <include>com.ethlo.time:*</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
