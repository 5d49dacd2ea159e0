# Point your ingress or gateway here. It must speak HTTP/2 without TLS, and set X-Forwarded-For.
apiVersion: v1
kind: Service
metadata: {name: gps}
spec:
  selector: {app.kubernetes.io/component: front}
  ports:
    - {name: api, port: 1728, targetPort: api, appProtocol: kubernetes.io/h2c}
---
# The others are headless. A name then gives every ready pod's address, and calls take turns among them.
apiVersion: v1
kind: Service
metadata: {name: core}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/component: core}
  ports:
    - {name: api, port: 1728, targetPort: api}
---
apiVersion: v1
kind: Service
metadata: {name: house}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/component: house}
  ports:
    - {name: api, port: 1728, targetPort: api}
---
apiVersion: v1
kind: Service
metadata: {name: robots}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/component: robots}
  ports:
    - {name: api, port: 1728, targetPort: api}
