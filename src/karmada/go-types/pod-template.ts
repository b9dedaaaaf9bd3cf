/** PodTemplateSpec of Kubernetes 1.36 and every type under it, in the notation of `types.ts`. */
export const podTemplateTypes: Record<string, string> = {
  PodTemplateSpec: 'metadata:ObjectMeta spec:PodSpec',
  PodSpec: `volumes:[]Volume initContainers:[]Container containers:[]Container
    ephemeralContainers:[]EphemeralContainer restartPolicy terminationGracePeriodSeconds:int64
    activeDeadlineSeconds:int64 dnsPolicy nodeSelector:map[string]string serviceAccountName
    serviceAccount automountServiceAccountToken:bool nodeName hostNetwork:bool hostPID:bool hostIPC:bool
    shareProcessNamespace:bool securityContext:PodSecurityContext imagePullSecrets:[]LocalObjectReference
    hostname subdomain affinity:Affinity schedulerName tolerations:[]Toleration hostAliases:[]HostAlias
    priorityClassName priority:int32 dnsConfig:PodDNSConfig readinessGates:[]PodReadinessGate
    runtimeClassName enableServiceLinks:bool preemptionPolicy overhead:ResourceList
    topologySpreadConstraints:[]TopologySpreadConstraint setHostnameAsFQDN:bool os:PodOS hostUsers:bool
    schedulingGates:[]PodSchedulingGate resourceClaims:[]PodResourceClaim resources:ResourceRequirements
    hostnameOverride schedulingGroup:PodSchedulingGroup`,
  Volume: `name hostPath:HostPathVolumeSource emptyDir:EmptyDirVolumeSource
    gcePersistentDisk:GCEPersistentDiskVolumeSource awsElasticBlockStore:AWSElasticBlockStoreVolumeSource
    gitRepo:GitRepoVolumeSource secret:SecretVolumeSource nfs:NFSVolumeSource iscsi:ISCSIVolumeSource
    glusterfs:GlusterfsVolumeSource persistentVolumeClaim:PersistentVolumeClaimVolumeSource
    rbd:RBDVolumeSource flexVolume:FlexVolumeSource cinder:CinderVolumeSource cephfs:CephFSVolumeSource
    flocker:FlockerVolumeSource downwardAPI:DownwardAPIVolumeSource fc:FCVolumeSource
    azureFile:AzureFileVolumeSource configMap:ConfigMapVolumeSource
    vsphereVolume:VsphereVirtualDiskVolumeSource quobyte:QuobyteVolumeSource
    azureDisk:AzureDiskVolumeSource photonPersistentDisk:PhotonPersistentDiskVolumeSource
    projected:ProjectedVolumeSource portworxVolume:PortworxVolumeSource scaleIO:ScaleIOVolumeSource
    storageos:StorageOSVolumeSource csi:CSIVolumeSource ephemeral:EphemeralVolumeSource
    image:ImageVolumeSource`,
  HostPathVolumeSource: 'path type',
  EmptyDirVolumeSource: 'medium sizeLimit:Quantity',
  GCEPersistentDiskVolumeSource: 'pdName fsType partition:int32 readOnly:bool',
  AWSElasticBlockStoreVolumeSource: 'volumeID fsType partition:int32 readOnly:bool',
  GitRepoVolumeSource: 'repository revision directory',
  SecretVolumeSource: 'secretName items:[]KeyToPath defaultMode:int32 optional:bool',
  KeyToPath: 'key path mode:int32',
  NFSVolumeSource: 'server path readOnly:bool',
  ISCSIVolumeSource: `targetPortal iqn lun:int32 iscsiInterface fsType readOnly:bool portals:[]string
    chapAuthDiscovery:bool chapAuthSession:bool secretRef:LocalObjectReference initiatorName`,
  LocalObjectReference: 'name',
  GlusterfsVolumeSource: 'endpoints path readOnly:bool',
  PersistentVolumeClaimVolumeSource: 'claimName readOnly:bool',
  RBDVolumeSource: `monitors:[]string image fsType pool user keyring secretRef:LocalObjectReference
    readOnly:bool`,
  FlexVolumeSource: 'driver fsType secretRef:LocalObjectReference readOnly:bool options:map[string]string',
  CinderVolumeSource: 'volumeID fsType readOnly:bool secretRef:LocalObjectReference',
  CephFSVolumeSource: 'monitors:[]string path user secretFile secretRef:LocalObjectReference readOnly:bool',
  FlockerVolumeSource: 'datasetName datasetUUID',
  DownwardAPIVolumeSource: 'items:[]DownwardAPIVolumeFile defaultMode:int32',
  DownwardAPIVolumeFile: `path fieldRef:ObjectFieldSelector resourceFieldRef:ResourceFieldSelector
    mode:int32`,
  ObjectFieldSelector: 'apiVersion fieldPath',
  ResourceFieldSelector: 'containerName resource divisor:Quantity',
  FCVolumeSource: 'targetWWNs:[]string lun:int32 fsType readOnly:bool wwids:[]string',
  AzureFileVolumeSource: 'secretName shareName readOnly:bool',
  ConfigMapVolumeSource: 'name items:[]KeyToPath defaultMode:int32 optional:bool',
  VsphereVirtualDiskVolumeSource: 'volumePath fsType storagePolicyName storagePolicyID',
  QuobyteVolumeSource: 'registry volume readOnly:bool user group tenant',
  AzureDiskVolumeSource: 'diskName diskURI cachingMode fsType readOnly:bool kind',
  PhotonPersistentDiskVolumeSource: 'pdID fsType',
  ProjectedVolumeSource: 'sources:[]VolumeProjection defaultMode:int32',
  VolumeProjection: `secret:SecretProjection downwardAPI:DownwardAPIProjection
    configMap:ConfigMapProjection serviceAccountToken:ServiceAccountTokenProjection
    clusterTrustBundle:ClusterTrustBundleProjection podCertificate:PodCertificateProjection`,
  SecretProjection: 'name items:[]KeyToPath optional:bool',
  DownwardAPIProjection: 'items:[]DownwardAPIVolumeFile',
  ConfigMapProjection: 'name items:[]KeyToPath optional:bool',
  ServiceAccountTokenProjection: 'audience expirationSeconds:int64 path',
  ClusterTrustBundleProjection: 'name signerName labelSelector:LabelSelector optional:bool path',
  PodCertificateProjection: `signerName keyType maxExpirationSeconds:int32 credentialBundlePath keyPath
    certificateChainPath userAnnotations:map[string]string`,
  PortworxVolumeSource: 'volumeID fsType readOnly:bool',
  ScaleIOVolumeSource: `gateway system secretRef:LocalObjectReference sslEnabled:bool protectionDomain
    storagePool storageMode volumeName fsType readOnly:bool`,
  StorageOSVolumeSource: 'volumeName volumeNamespace fsType readOnly:bool secretRef:LocalObjectReference',
  CSIVolumeSource: `driver readOnly:bool fsType volumeAttributes:map[string]string
    nodePublishSecretRef:LocalObjectReference`,
  EphemeralVolumeSource: 'volumeClaimTemplate:PersistentVolumeClaimTemplate',
  PersistentVolumeClaimTemplate: 'metadata:ObjectMeta spec:PersistentVolumeClaimSpec',
  PersistentVolumeClaimSpec: `accessModes:[]string selector:LabelSelector
    resources:VolumeResourceRequirements volumeName storageClassName volumeMode
    dataSource:TypedLocalObjectReference dataSourceRef:TypedObjectReference volumeAttributesClassName`,
  VolumeResourceRequirements: 'limits:ResourceList requests:ResourceList',
  TypedLocalObjectReference: 'apiGroup kind name',
  TypedObjectReference: 'apiGroup kind name namespace',
  ImageVolumeSource: 'reference pullPolicy',
  Container: `name image command:[]string args:[]string workingDir ports:[]ContainerPort
    envFrom:[]EnvFromSource env:[]EnvVar resources:ResourceRequirements
    resizePolicy:[]ContainerResizePolicy restartPolicy restartPolicyRules:[]ContainerRestartRule
    volumeMounts:[]VolumeMount volumeDevices:[]VolumeDevice livenessProbe:Probe readinessProbe:Probe
    startupProbe:Probe lifecycle:Lifecycle terminationMessagePath terminationMessagePolicy
    imagePullPolicy securityContext:SecurityContext stdin:bool stdinOnce:bool tty:bool`,
  ContainerPort: 'name hostPort:int32 containerPort:int32 protocol hostIP',
  EnvFromSource: 'prefix configMapRef:ConfigMapEnvSource secretRef:SecretEnvSource',
  ConfigMapEnvSource: 'name optional:bool',
  SecretEnvSource: 'name optional:bool',
  EnvVar: 'name value valueFrom:EnvVarSource',
  EnvVarSource: `fieldRef:ObjectFieldSelector resourceFieldRef:ResourceFieldSelector
    configMapKeyRef:ConfigMapKeySelector secretKeyRef:SecretKeySelector fileKeyRef:FileKeySelector`,
  ConfigMapKeySelector: 'name key optional:bool',
  SecretKeySelector: 'name key optional:bool',
  FileKeySelector: 'volumeName path key optional:bool',
  ResourceRequirements: 'limits:ResourceList requests:ResourceList claims:[]ResourceClaim',
  ResourceClaim: 'name request',
  ContainerResizePolicy: 'resourceName restartPolicy',
  ContainerRestartRule: 'action exitCodes:ContainerRestartRuleOnExitCodes',
  ContainerRestartRuleOnExitCodes: 'operator values:[]int32',
  VolumeMount: 'name readOnly:bool recursiveReadOnly mountPath subPath mountPropagation subPathExpr',
  VolumeDevice: 'name devicePath',
  Probe: `exec:ExecAction httpGet:HTTPGetAction tcpSocket:TCPSocketAction grpc:GRPCAction
    initialDelaySeconds:int32 timeoutSeconds:int32 periodSeconds:int32 successThreshold:int32
    failureThreshold:int32 terminationGracePeriodSeconds:int64`,
  ExecAction: 'command:[]string',
  HTTPGetAction: 'path port:IntOrString host scheme httpHeaders:[]HTTPHeader',
  HTTPHeader: 'name value',
  TCPSocketAction: 'port:IntOrString host',
  GRPCAction: 'port:int32 service',
  Lifecycle: 'postStart:LifecycleHandler preStop:LifecycleHandler stopSignal',
  LifecycleHandler: 'exec:ExecAction httpGet:HTTPGetAction tcpSocket:TCPSocketAction sleep:SleepAction',
  SleepAction: 'seconds:int64',
  SecurityContext: `capabilities:Capabilities privileged:bool seLinuxOptions:SELinuxOptions
    windowsOptions:WindowsSecurityContextOptions runAsUser:int64 runAsGroup:int64 runAsNonRoot:bool
    readOnlyRootFilesystem:bool allowPrivilegeEscalation:bool procMount seccompProfile:SeccompProfile
    appArmorProfile:AppArmorProfile`,
  Capabilities: 'add:[]string drop:[]string',
  SELinuxOptions: 'user role type level',
  WindowsSecurityContextOptions: 'gmsaCredentialSpecName gmsaCredentialSpec runAsUserName hostProcess:bool',
  SeccompProfile: 'type localhostProfile',
  AppArmorProfile: 'type localhostProfile',
  EphemeralContainer: '...EphemeralContainerCommon targetContainerName',
  EphemeralContainerCommon: '...Container',
  PodSecurityContext: `seLinuxOptions:SELinuxOptions windowsOptions:WindowsSecurityContextOptions
    runAsUser:int64 runAsGroup:int64 runAsNonRoot:bool supplementalGroups:[]int64
    supplementalGroupsPolicy fsGroup:int64 sysctls:[]Sysctl fsGroupChangePolicy
    seccompProfile:SeccompProfile appArmorProfile:AppArmorProfile seLinuxChangePolicy`,
  Sysctl: 'name value',
  Affinity: 'nodeAffinity:NodeAffinity podAffinity:PodAffinity podAntiAffinity:PodAntiAffinity',
  NodeAffinity: `requiredDuringSchedulingIgnoredDuringExecution:NodeSelector
    preferredDuringSchedulingIgnoredDuringExecution:[]PreferredSchedulingTerm`,
  PreferredSchedulingTerm: 'weight:int32 preference:NodeSelectorTerm',
  PodAffinity: `requiredDuringSchedulingIgnoredDuringExecution:[]PodAffinityTerm
    preferredDuringSchedulingIgnoredDuringExecution:[]WeightedPodAffinityTerm`,
  PodAffinityTerm: `labelSelector:LabelSelector namespaces:[]string topologyKey
    namespaceSelector:LabelSelector matchLabelKeys:[]string mismatchLabelKeys:[]string`,
  WeightedPodAffinityTerm: 'weight:int32 podAffinityTerm:PodAffinityTerm',
  PodAntiAffinity: `requiredDuringSchedulingIgnoredDuringExecution:[]PodAffinityTerm
    preferredDuringSchedulingIgnoredDuringExecution:[]WeightedPodAffinityTerm`,
  HostAlias: 'ip hostnames:[]string',
  PodDNSConfig: 'nameservers:[]string searches:[]string options:[]PodDNSConfigOption',
  PodDNSConfigOption: 'name value',
  PodReadinessGate: 'conditionType',
  TopologySpreadConstraint: `maxSkew:int32 topologyKey whenUnsatisfiable labelSelector:LabelSelector
    minDomains:int32 nodeAffinityPolicy nodeTaintsPolicy matchLabelKeys:[]string`,
  PodOS: 'name',
  PodSchedulingGate: 'name',
  PodResourceClaim: 'name resourceClaimName resourceClaimTemplateName',
  PodSchedulingGroup: 'podGroupName',
}
