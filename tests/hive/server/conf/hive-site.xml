<!-- Hive's defaults, but for a metastore in memory and no need of ZooKeeper or child processes. -->
<configuration>
  <property><name>javax.jdo.option.ConnectionURL</name><value>jdbc:derby:memory:hive;create=true</value></property>
  <property><name>datanucleus.schema.autoCreateAll</name><value>true</value></property>
  <property><name>hive.metastore.schema.verification</name><value>false</value></property>
  <property><name>hive.metastore.event.db.notification.api.auth</name><value>false</value></property>
  <property><name>hive.notification.event.poll.interval</name><value>0s</value></property>
  <property><name>hive.lock.manager</name><value>org.apache.hadoop.hive.ql.lockmgr.EmbeddedLockManager</value></property>
  <property><name>hive.exec.submit.local.task.via.child</name><value>false</value></property>
  <property><name>hive.exec.counters.pull.interval</name><value>20</value></property>
  <property><name>hive.server2.enable.doAs</name><value>false</value></property>
  <property><name>hive.server2.webui.port</name><value>0</value></property>
  <property><name>hive.server2.thrift.bind.host</name><value>localhost</value></property>
  <property><name>hive.server2.custom.authentication.class</name><value>OneNode$OneAccount</value></property>
</configuration>
