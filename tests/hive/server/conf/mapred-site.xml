<!-- Jobs run inside the server's process. -->
<configuration>
  <property><name>mapreduce.framework.name</name><value>local</value></property>
  <property><name>mapreduce.task.io.sort.mb</name><value>8</value></property>
  <property><name>mapreduce.client.completion.pollinterval</name><value>20</value></property>
</configuration>
