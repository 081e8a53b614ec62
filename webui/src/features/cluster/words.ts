import { withWords } from '@/lib/words'

export const t = withWords({
  'cluster.hour': ['%s over the last hour: %d of %d minutes measured', '%s，最近一小时：%[3]d 分钟中有 %[2]d 分钟的数据'],
  'cluster.unmeasured': ['not measured', '未测量'],
  'cluster.peak': ['peak %s', '峰值 %s'],
  'cluster.read_at': ['read %s', '%s读取'],
  'cluster.job_details': ['Job %s', '作业 %s'],
  'cluster.array': ['Array', '作业数组'],
})
