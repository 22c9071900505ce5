<!-- The jars of a one-node Hive 3.1.3 with Beeline. `cargo xtask hive` copies them out of Maven Central. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.skep.tests</groupId>
  <artifactId>hive-server</artifactId>
  <version>3.1.3</version>
  <packaging>pom</packaging>

  <properties>
    <hadoop>3.1.0</hadoop>
    <netty>4.1.17.Final</netty>
    <!-- Each would shadow newer classes of the same name in another jar. -->
    <excludeArtifactIds>avro,jetty,jetty-runner,jsp-api,log4j,netty-all,servlet-api,slf4j-log4j12</excludeArtifactIds>
  </properties>

  <dependencies>
    <!-- Between them, these two bring the server, the metastore and the JDBC driver. -->
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-cli</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion><groupId>org.apache.hbase</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-beeline</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion><groupId>org.apache.hbase</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>

    <!-- SerDes that Hive's distribution has in lib/. -->
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-contrib</artifactId>
      <version>${project.version}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hive.hcatalog</groupId>
      <artifactId>hive-hcatalog-core</artifactId>
      <version>${project.version}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>

    <!-- Hive loads Tez's classes even when it runs on MapReduce. -->
    <dependency>
      <groupId>org.apache.tez</groupId>
      <artifactId>tez-dag</artifactId>
      <version>0.9.1</version>
      <exclusions>
        <exclusion><groupId>org.apache.hadoop</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>

    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><version>${hadoop}</version></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-common</artifactId><version>${hadoop}</version></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-hdfs</artifactId><version>${hadoop}</version></dependency>
    <dependency><groupId>io.netty</groupId><artifactId>netty-codec-http</artifactId><version>${netty}</version></dependency>
    <dependency><groupId>io.netty</groupId><artifactId>netty-handler</artifactId><version>${netty}</version></dependency>
    <dependency><groupId>org.xerial.snappy</groupId><artifactId>snappy-java</artifactId><version>1.1.4</version></dependency>
  </dependencies>
</project>
