apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: front}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: front}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: core}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: core}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: house}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: house}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: robots}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: robots}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: house}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: house}
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: robots}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: robots}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
