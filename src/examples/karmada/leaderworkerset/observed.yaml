apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: inference
  namespace: models
  generation: 5
  annotations:
    resourcetemplate.karmada.io/generation: "2"
spec:
  replicas: 2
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
status:
  observedGeneration: 5
  replicas: 2
  readyReplicas: 2
  updatedReplicas: 2
