objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      isvc.generation: '1'
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
      serving.kserve.io/autoscalerClass: none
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
          isvc.generation: '1'
          serving.kserve.io/inferenceservice: demo
        annotations:
          internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
          serving.kserve.io/autoscalerClass: none
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: registry.example/hf:1-gpu
          args:
          - --model_name=demo
          env:
          - name: INFERENCE_SERVICE_NAME
            value: demo
          - name: PIPELINE_PARALLEL_SIZE
            value: '1'
          - name: TENSOR_PARALLEL_SIZE
            value: '1'
          - name: RAY_NODE_COUNT
            value: '1'
          - name: REQUEST_GPU_COUNT
            value: '1'
          - name: MODEL_NAME
            value: demo
          - name: MODEL_DIR
            value: /mnt/models
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
              nvidia.com/gpu: '1'
            requests:
              cpu: 500m
              memory: 1Gi
              nvidia.com/gpu: '1'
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
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: demo-predictor-worker
    namespace: default
    labels:
      app: isvc.demo-predictor-worker
      component: predictor
      isvc.generation: '1'
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
      serving.kserve.io/autoscalerClass: none
      serving.kserve.io/deploymentMode: Standard
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: isvc.demo-predictor-worker
    template:
      metadata:
        name: demo-predictor-worker
        namespace: default
        labels:
          app: isvc.demo-predictor-worker
          component: predictor
          isvc.generation: '1'
          serving.kserve.io/inferenceservice: demo
        annotations:
          internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
          serving.kserve.io/autoscalerClass: none
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: worker-container
          image: registry.example/hf:1-gpu
          command:
          - join
          env:
          - name: RAY_NODE_COUNT
            value: '1'
          - name: REQUEST_GPU_COUNT
            value: '1'
          - name: PIPELINE_PARALLEL_SIZE
            value: '1'
          - name: TENSOR_PARALLEL_SIZE
            value: '1'
          - name: ISVC_NAME
            value: demo
          - name: HEAD_SVC
            value: demo-head-1
          - name: WORKER_SVC
            value: demo-workers-1
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
              nvidia.com/gpu: '1'
            requests:
              cpu: 500m
              memory: 1Gi
              nvidia.com/gpu: '1'
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 0%
        maxSurge: 100%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: Ingress
  apiVersion: networking.k8s.io/v1
  metadata:
    name: demo
    namespace: default
    annotations:
      modelFormat: huggingface
      serving.kserve.io/autoscalerClass: none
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
    name: demo-head-1
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      isvc.generation: '1'
      multinode/role: head
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
      serving.kserve.io/autoscalerClass: none
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      app: isvc.demo-predictor
      isvc.generation: '1'
    clusterIP: None
    publishNotReadyAddresses: true
- kind: Service
  apiVersion: v1
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      isvc.generation: '1'
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
      serving.kserve.io/autoscalerClass: none
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: demo-predictor
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.demo-predictor
- kind: Service
  apiVersion: v1
  metadata:
    name: demo-workers-1
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      isvc.generation: '1'
      multinode/role: worker
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
      serving.kserve.io/autoscalerClass: none
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      app: isvc.demo-predictor-worker
      isvc.generation: '1'
    clusterIP: None
    publishNotReadyAddresses: true
injectedPodTemplates:
  demo-predictor:
    metadata:
      annotations:
        internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
        serving.kserve.io/autoscalerClass: none
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.demo-predictor
        component: predictor
        isvc.generation: '1'
        serving.kserve.io/inferenceservice: demo
      name: demo-predictor
      namespace: default
    spec:
      containers:
      - args:
        - --model_name=demo
        env:
        - name: INFERENCE_SERVICE_NAME
          value: demo
        - name: PIPELINE_PARALLEL_SIZE
          value: '1'
        - name: TENSOR_PARALLEL_SIZE
          value: '1'
        - name: RAY_NODE_COUNT
          value: '1'
        - name: REQUEST_GPU_COUNT
          value: '1'
        - name: MODEL_NAME
          value: demo
        - name: MODEL_DIR
          value: /mnt/models
        image: registry.example/hf:1-gpu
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
            nvidia.com/gpu: '1'
          requests:
            cpu: 500m
            memory: 1Gi
            nvidia.com/gpu: '1'
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-pvc-source
          readOnly: true
          subPath: m
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      volumes:
      - name: kserve-pvc-source
        persistentVolumeClaim:
          claimName: w
  demo-predictor-worker:
    metadata:
      annotations:
        internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
        serving.kserve.io/autoscalerClass: none
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.demo-predictor-worker
        component: predictor
        isvc.generation: '1'
        serving.kserve.io/inferenceservice: demo
      name: demo-predictor-worker
      namespace: default
    spec:
      containers:
      - command:
        - join
        env:
        - name: RAY_NODE_COUNT
          value: '1'
        - name: REQUEST_GPU_COUNT
          value: '1'
        - name: PIPELINE_PARALLEL_SIZE
          value: '1'
        - name: TENSOR_PARALLEL_SIZE
          value: '1'
        - name: ISVC_NAME
          value: demo
        - name: HEAD_SVC
          value: demo-head-1
        - name: WORKER_SVC
          value: demo-workers-1
        image: registry.example/hf:1-gpu
        imagePullPolicy: IfNotPresent
        name: worker-container
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
            nvidia.com/gpu: '1'
          requests:
            cpu: 500m
            memory: 1Gi
            nvidia.com/gpu: '1'
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-pvc-source
          readOnly: true
          subPath: m
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      volumes:
      - name: kserve-pvc-source
        persistentVolumeClaim:
          claimName: w
