package i18n

// clusterWords are the words of Cluster.
var clusterWords = []entry{
	{"cluster.none", "The server has no sample of any machine yet", "服务器还没有任何机器的采样"},
	{"cluster.sampled", "sampled %s", "%s采样"},
	{"cluster.cores", "%d cores", "%d 核"},
	{"cluster.cores.one", "%d core", "%d 核"},
	{"cluster.cores_unknown", "cores unknown", "核数未知"},
	{"cluster.memory", "Memory", "内存"},
	{"cluster.load", "Load", "负载"},
	{"cluster.load_spans", "over 1, 5 and 15 minutes", "1、5、15 分钟平均"},
	{"cluster.disks", "Disks", "磁盘"},
	{"cluster.of", "%s of %s", "%s / %s"},
}
