name: three groups of four are three leaders and nine workers
operation: InterpretComponent
desiredObj:
  apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: inference
    namespace: models
    generation: 2
  spec:
    replicas: 3
    leaderWorkerTemplate:
      size: 4
      leaderTemplate:
        spec:
          containers:
            - name: leader
              image: example.com/inference:0.9
              envFrom:
                - secretRef:
                    name: model-token
              resources:
                requests:
                  cpu: "4"
                  memory: 16Gi
      workerTemplate:
        spec:
          containers:
            - name: worker
              image: example.com/inference:0.9
              resources:
                limits:
                  memory: 64Gi
                  nvidia.com/gpu: "2"
          volumes:
            - name: weights
              persistentVolumeClaim:
                claimName: model-weights
output:
  components:
    - name: leader
      replicas: 3
      replicaRequirements:
        resourceRequest:
          cpu: "4"
          memory: 16Gi
    - name: worker
      replicas: 9
      replicaRequirements:
        resourceRequest:
          memory: 64Gi
          nvidia.com/gpu: "2"
---
name: a group of one is a leader with the workers' template
operation: InterpretComponent
desiredObj:
  apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: inference
    namespace: models
    generation: 2
  spec:
    replicas: 3
    leaderWorkerTemplate:
      workerTemplate:
        spec:
          containers:
            - name: worker
              image: example.com/inference:0.9
              resources:
                limits:
                  memory: 64Gi
                  nvidia.com/gpu: "2"
          volumes:
            - name: weights
              persistentVolumeClaim:
                claimName: model-weights
output:
  components:
    - name: leader
      replicas: 3
      replicaRequirements:
        resourceRequest:
          memory: 64Gi
          nvidia.com/gpu: "2"
