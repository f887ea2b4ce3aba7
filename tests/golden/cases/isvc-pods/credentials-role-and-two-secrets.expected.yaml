objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.demo-predictor
    template:
      metadata:
        name: demo-predictor
        namespace: default
        labels:
          app: isvc.demo-predictor
          component: predictor
          serving.kserve.io/inferenceservice: demo
        annotations:
          internal.serving.kserve.io/logger: 'true'
          internal.serving.kserve.io/logger-mode: all
          internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
          prometheus.kserve.io/port: '8080'
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: registry.example/classic:1
          args:
          - --model_name=demo
          - --model_dir=/mnt/models
          env:
          - name: INFERENCE_SERVICE_NAME
            value: demo
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          readinessProbe:
            tcpSocket:
              port: 8080
            timeoutSeconds: 1
            periodSeconds: 10
            successThreshold: 1
            failureThreshold: 3
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        serviceAccountName: r
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: demo-predictor
      apiVersion: apps/v1
    minReplicas: 1
    maxReplicas: 1
    metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
    behavior: {}
- kind: Ingress
  apiVersion: networking.k8s.io/v1
  metadata:
    name: demo
    namespace: default
    annotations:
      modelFormat: sklearn
      serving.kserve.io/deploymentMode: Standard
  spec:
    ingressClassName: istio
    rules:
    - host: demo-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: demo-predictor
              port:
                number: 80
    - host: demo-predictor-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: demo-predictor
              port:
                number: 80
- kind: Service
  apiVersion: v1
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: demo-predictor
      protocol: TCP
      port: 80
      targetPort: 9081
    selector:
      app: isvc.demo-predictor
injectedPodTemplates:
  demo-predictor:
    metadata:
      annotations:
        internal.serving.kserve.io/logger: 'true'
        internal.serving.kserve.io/logger-mode: all
        internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
        prometheus.kserve.io/port: '8080'
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.demo-predictor
        component: predictor
        serving.kserve.io/inferenceservice: demo
      name: demo-predictor
      namespace: default
    spec:
      containers:
      - args:
        - --model_name=demo
        - --model_dir=/mnt/models
        env:
        - name: INFERENCE_SERVICE_NAME
          value: demo
        image: registry.example/classic:1
        imagePullPolicy: IfNotPresent
        name: kserve-container
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 1
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 1Gi
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
          readOnly: true
      - args:
        - --log-url
        - http://default-broker
        - --source-uri
        - demo-predictor
        - --log-mode
        - all
        - --inference-service
        - demo
        - --namespace
        - default
        - --endpoint
        - ''
        - --component
        - predictor
        - --logger-tls-skip-verify
        - 'false'
        - --component-port
        - '8080'
        env:
        - name: SERVING_READINESS_PROBE
          value: '{"tcpSocket":{"port":8080},"timeoutSeconds":1,"periodSeconds":10,"successThreshold":1,"failureThreshold":3}'
        - name: AWS_DEFAULT_REGION
          value: r
        - name: AWS_ACCESS_KEY_ID
          valueFrom:
            secretKeyRef:
              key: AWS_ACCESS_KEY_ID
              name: a
        - name: AWS_SECRET_ACCESS_KEY
          valueFrom:
            secretKeyRef:
              key: AWS_SECRET_ACCESS_KEY
              name: a
        - name: S3_USE_HTTPS
          value: '0'
        - name: S3_ENDPOINT
          value: b
        - name: AWS_ENDPOINT_URL
          value: https://b
        - name: AWS_CA_BUNDLE_CONFIGMAP
          value: cm
        - name: AWS_CA_BUNDLE
          value: c.crt
        image: registry.example/agent:1
        name: agent
        ports:
        - containerPort: 9081
          name: agent-port
          protocol: TCP
        readinessProbe:
          httpGet:
            httpHeaders:
            - name: K-Network-Probe
              value: queue
            path: /
            port: 9081
            scheme: HTTP
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
      dnsPolicy: ClusterFirst
      initContainers:
      - args:
        - gs://b/m
        - /mnt/models
        env:
        - name: AWS_DEFAULT_REGION
          value: r
        - name: AWS_ACCESS_KEY_ID
          valueFrom:
            secretKeyRef:
              key: AWS_ACCESS_KEY_ID
              name: a
        - name: AWS_SECRET_ACCESS_KEY
          valueFrom:
            secretKeyRef:
              key: AWS_SECRET_ACCESS_KEY
              name: a
        - name: S3_USE_HTTPS
          value: '0'
        - name: S3_ENDPOINT
          value: b
        - name: AWS_ENDPOINT_URL
          value: https://b
        - name: AWS_CA_BUNDLE_CONFIGMAP
          value: cm
        - name: AWS_CA_BUNDLE
          value: c.crt
        - name: CA_BUNDLE_CONFIGMAP_NAME
          value: cm
        - name: CA_BUNDLE_VOLUME_MOUNT_POINT
          value: '.'
        - name: HF_HUB_ENABLE_HF_TRANSFER
          value: '1'
        - name: HF_XET_HIGH_PERFORMANCE
          value: '1'
        - name: HF_XET_NUM_CONCURRENT_RANGE_GETS
          value: '8'
        image: registry.example/download:1
        name: storage-initializer
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
        - mountPath: '.'
          name: cabundle-cert
          readOnly: true
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      serviceAccountName: r
      terminationGracePeriodSeconds: 30
      volumes:
      - emptyDir: {}
        name: kserve-provision-location
      - configMap:
          name: cm
        name: cabundle-cert
