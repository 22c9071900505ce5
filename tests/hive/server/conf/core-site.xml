<!-- Hadoop on one node. The port is not Skep's 9000, so that an export which names Skep's HDFS fails here. -->
<configuration>
  <property><name>fs.defaultFS</name><value>hdfs://localhost:8020</value></property>
  <property><name>hadoop.tmp.dir</name><value>/tmp/hadoop</value></property>
</configuration>
