apiVersion: storage.example.io/v1
kind: Volume
metadata:
  name: reports
  namespace: finance
spec:
  class: premium
  sizeGiB: 200
