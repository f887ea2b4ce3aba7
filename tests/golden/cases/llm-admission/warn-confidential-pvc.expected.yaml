objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: chat-kserve
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: chat
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
      llm-d.ai/role: both
  spec:
    selector:
      matchLabels:
        app.kubernetes.io/component: llminferenceservice-workload
        app.kubernetes.io/name: chat
        app.kubernetes.io/part-of: llminferenceservice
        kserve.io/component: workload
        llm-d.ai/role: both
    template:
      metadata:
        labels:
          app.kubernetes.io/component: llminferenceservice-workload
          app.kubernetes.io/name: chat
          app.kubernetes.io/part-of: llminferenceservice
          kserve.io/component: workload
          llm-d.ai/role: both
      spec:
        volumes:
        - name: tls-certs
          secret:
            secretName: chat-kserve-self-signed-certs
        - name: kserve-pvc-source
          persistentVolumeClaim:
            claimName: weights
        containers:
        - name: main
          image: registry.example/engine:1
          command:
          - sh
          - -c
          - 'serve both --name chat --port 8000 --drain 45 '
          ports:
          - containerPort: 8000
            protocol: TCP
          env:
          - name: LOG
            value: info
          resources: {}
          volumeMounts:
          - name: tls-certs
            readOnly: true
            mountPath: /tls
          - name: kserve-pvc-source
            readOnly: true
            mountPath: /mnt/models
            subPath: tiny
          readinessProbe:
            httpGet:
              path: /health
              port: 8000
              scheme: HTTP
    strategy: {}
- kind: Service
  apiVersion: v1
  metadata:
    name: chat-kserve-workload-svc
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: chat
      app.kubernetes.io/part-of: llminferenceservice
  spec:
    ports:
    - name: http
      protocol: TCP
      appProtocol: http
      port: 8000
      targetPort: 8000
    selector:
      app.kubernetes.io/name: chat
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
    type: ClusterIP
