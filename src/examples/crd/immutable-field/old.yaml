apiVersion: storage.example.io/v1
kind: Volume
metadata:
  name: reports
  namespace: finance
spec:
  class: standard
  sizeGiB: 100
